"""`cutline.load`. Each area's kernels are imported when it is first asked."""

from collections.abc import Callable
from datetime import datetime
from os import PathLike
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from numpy.typing import ArrayLike

from cutline.errors import InputError
from cutline.policy.classifier import Rule
from cutline.policy.frozen import Frozen, read_frozen

if TYPE_CHECKING:
    from cutline.policy.occupancy import Forecaster
    from cutline.policy.verification import Verification, Verifier

_Path = str | PathLike[str]
_Audio = _Path | bytes | ArrayLike
_Part = TypeVar("_Part")


def load(path: _Path, *, encoder: _Path | None = None) -> "Policy":
    """Load what `cutline export` wrote. Later changes to the folder do not reach the result.

    Args:
        encoder: Where the study's speech encoder is on this machine, if it has moved.

    Raises:
        InputError: The export is missing or damaged, or a later Cutline made it.
    """
    return Policy(read_frozen(path), encoder)


class Policy:
    """The answers of a frozen study. Any thread may ask, and a bad argument is an InputError.

    Attributes:
        statuses: Each area's status when it was exported.
        checksum: Tells this export from any other. Log it with each decision.
    """

    def __init__(self, frozen: Frozen, encoder: _Path | None = None) -> None:
        self.statuses: dict[str, str] = {a: facts["status"] for a, facts in frozen.areas.items()}
        self.checksum = frozen.checksum
        self._frozen, self._encoder = frozen, encoder
        self._parts: dict[str, object] = {}
        self._making = {area: Lock() for area in frozen.areas}

    def decide(self, scores: ArrayLike, segment: Any = None, amount: Any = None) -> Any:
        """`pass`, `review` or `block`: one for a number, and an array for a list."""
        return self._rule().decide(scores, segment, amount)

    def probability(self, scores: ArrayLike, segment: Any = None, amount: Any = None) -> Any:
        """The calibrated probability of a positive. The amount has no part in it."""
        return self._rule().probability(scores, segment)

    @property
    def sql(self) -> str:
        """`decide` as a SQL expression of the columns score, segment and amount."""
        self._rule()
        return str(self._frozen.areas["classifier"]["sql"])

    def enrol(self, account_id: str | int, word: str, audio: _Audio) -> None:
        """Add a reference: a path or bytes, or frames if the study had features."""
        self._verifier().enrol(account_id, word, audio)

    def forget(self, account_id: str | int) -> int:
        """Drop the references that were enrolled for an account, and say how many."""
        return self._verifier().forget(account_id)

    def verify(self, audio: _Audio, account_id: str | int, word: str) -> "Verification":
        """Whether the clip says the word, by the account's references and those it borrows."""
        return self._verifier().verify(audio, account_id, word)

    def save_references(self, path: _Path) -> None:
        """Write all that is enrolled to a new file, or to one that this policy has loaded."""
        self._verifier().save_references(Path(path))

    def load_references(self, path: _Path) -> None:
        """Add the references that a policy with the same features saved."""
        self._verifier().load_references(Path(path))

    def forecast(
        self,
        route_id: str | int,
        stop_seq: int,
        at: datetime | str,
        bus_stop_seq: int | None = None,
        seats: int | None = None,
    ) -> float:
        """The chance that a bus leaves the stop full at that time.

        `bus_stop_seq` is the last stop that the approaching bus has left, with `seats` free.
        """
        return self._forecaster().forecast(route_id, stop_seq, at, bus_stop_seq, seats)

    def warm_up(self) -> None:
        """Do now what each area's first call would, which can take seconds."""
        if "classifier" in self.statuses:
            self._rule()
        if "verification__pool" in self._frozen.document["tables"]:
            self._verifier().warm_up()
        if "occupancy" in self.statuses:
            self._forecaster()

    def __repr__(self) -> str:
        areas = ", ".join(f"{area} {status}" for area, status in self.statuses.items())
        return f"<Policy {self.checksum[:12]}: {areas}>"

    def __reduce__(self) -> Any:
        """A copy for another process. It would silently lack what is enrolled here."""
        if "verification" in self._parts:
            raise TypeError("Give each process its own `cutline.load` and `load_references`.")
        return Policy, (self._frozen, self._encoder)

    def _rule(self) -> Rule:
        def make() -> Rule:
            rows = self._frozen.rows
            return Rule(rows("classifier__thresholds"), rows("classifier__probability_map"))

        return self._part("classifier", make)

    def _verifier(self) -> "Verifier":
        def make() -> "Verifier":
            from cutline.policy.verification import Verifier

            return Verifier(self._frozen, self._encoder)

        return self._part("verification", make)

    def _forecaster(self) -> "Forecaster":
        def make() -> "Forecaster":
            from cutline.policy.occupancy import Forecaster

            return Forecaster(self._frozen)

        return self._part("occupancy", make)

    def _part(self, area: str, make: Callable[[], _Part]) -> _Part:
        if area not in self._parts:
            if area not in self.statuses:
                why = self._frozen.document["left_out"].get(
                    area, f"It has: {', '.join(self.statuses)}."
                )
                raise InputError(f"The policy has no {area}. {why}")
            with self._making[area]:
                if area not in self._parts:
                    self._parts[area] = make()
        return cast(_Part, self._parts[area])
