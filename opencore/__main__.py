"""The `opencore` command: hands over to the `cli` adapter."""

from __future__ import annotations

import gc
import os
import sys

from opencore import collector


def main() -> None:
    collector.take_over()
    # Else pydantic searches every installed package for plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from dataclasses import replace

    from opencore.errors import OpenCoreError
    from opencore.framework.registry import Registry
    from opencore.settings import load_settings

    try:
        settings = load_settings()
        if settings.plugins is not None:  # Whoever runs the command wants the command line.
            settings = replace(settings, plugins=(*settings.plugins, "cli"))
        registry = Registry(settings)
        run = registry.require("adapters", "cli").load()
    except OpenCoreError as error:
        sys.exit(f"Error: {error}")
    try:
        run(registry)
    finally:
        registry.close()
        gc.freeze()  # The process is ending, so a last collection would only delay it.


if __name__ == "__main__":
    main()
