"""How sure the niqqud model has to be before it writes."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from jabert_hf.errors import JabertError


@dataclass(frozen=True)
class Thresholds:
    """The probability that a vowel, a dagesh, a dot on shin or a deletion has to exceed."""

    vowel: float = 0.5
    dagesh: float = 0.5
    shin: float = 0.5
    delete: float = 0.5

    def __post_init__(self) -> None:
        for kind, value in asdict(self).items():
            if not 0 <= value <= 1:
                raise JabertError(f"The {kind} threshold is a probability from 0 to 1, not {value}.")

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Thresholds":
        """From settings such as `0.8`, for every kind, and `vowel=0.3`."""
        values = asdict(cls())
        for setting in settings:
            kind, _, number = setting.rpartition("=")
            if kind and kind not in values:
                raise JabertError(f"There is no threshold {kind!r}: choose from {', '.join(values)}.")
            try:
                values |= dict.fromkeys([kind] if kind else values, float(number))
            except ValueError as error:
                raise JabertError(f"A threshold is a probability such as 0.7, not {number!r}.") from error
        return cls(**values)
