"""Kiwi, the binary encoding of `.fig` files. Every file carries the schema that it was written with."""

from opencore_fig.kiwi.decoder import Decoder, damaged, decode
from opencore_fig.kiwi.encoder import Spliced, encode
from opencore_fig.kiwi.schema import ENUM, MESSAGE, STRUCT, Definition, Field, Schema
from opencore_fig.kiwi.skipped import Skipped

__all__ = [
    "ENUM",
    "MESSAGE",
    "STRUCT",
    "Decoder",
    "Definition",
    "Field",
    "Schema",
    "Skipped",
    "Spliced",
    "damaged",
    "decode",
    "encode",
]
