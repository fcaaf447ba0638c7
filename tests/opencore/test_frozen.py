import copy
import pickle
from dataclasses import FrozenInstanceError, field, replace

import pytest

from opencore.frozen import Frozen


class Size(Frozen):
    width: int
    height: int = 1
    origin: str = field(default="", compare=False, repr=False)


class Other(Size):
    pass


def test_it_compares_hashes_and_shows_as_a_frozen_dataclass_does():
    assert Size(2) == Size(2, 1, "elsewhere")
    assert len({Size(2), Size(2, origin="elsewhere"), Size(2, 3), Other(2)}) == 3
    assert repr(Size(2, origin="secret")) == "Size(width=2, height=1)"


def test_it_is_copied_and_never_changed():
    size = Size(2)
    for name in ("width", "height", "depth"):
        with pytest.raises(FrozenInstanceError):
            setattr(size, name, 5)
    with pytest.raises(FrozenInstanceError):
        del size.width
    assert replace(size, height=4) == Size(2, 4)
    assert copy.deepcopy(size) == pickle.loads(pickle.dumps(size)) == Size(2, 1)
