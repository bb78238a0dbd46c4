"""Whose work a course folder holds: a remembered name, and random ids that outlast its spelling.

A folder gets an id at its first export. Work that moves on to another folder takes its
ids along, so two exports are one person's if they have an id in common.
"""

import re
import unicodedata
import uuid
from dataclasses import dataclass
from pathlib import Path

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import STATE

FILE = f"{STATE}/learner.jsonl"
LONGEST_NAME = 100


@dataclass(frozen=True)
class Learner:
    name: str
    ids: frozenset[str] = frozenset()


def of_course(course: Path) -> Learner:
    """Who last exported from `course`, or else whose export was first imported into it."""
    own, imported = _records(course)
    return _learner(own, imported, str((own[-1:] or imported or [{}])[0].get("name") or ""))


def for_export(course: Path, name: str | None) -> Learner:
    """The learner under this name, or else the remembered one. `remember` makes it last."""
    name = of_course(course).name if name is None else " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise TripDeskError(
            f"Give your name, in at most {LONGEST_NAME} characters. It is remembered for next time."
        )
    own, imported = _records(course)
    return _learner(own or [{"ids": [uuid.uuid4().hex]}], imported, name)


def remember(course: Path, learner: Learner, *, imported: bool = False) -> None:
    own, earlier_imports = _records(course)
    record = {"name": learner.name, "ids": sorted(learner.ids), "imported": imported}
    if {"version": journal.VERSION, **record} not in (earlier_imports if imported else own[-1:]):
        journal.append(course / FILE, record)


def _records(course: Path) -> tuple[list[journal.Record], list[journal.Record]]:
    """Those of the folder's own exports, and those of its imports."""
    records = [each for each in journal.read(course / FILE) if isinstance(each.get("ids"), list)]
    return [r for r in records if not r.get("imported")], [r for r in records if r.get("imported")]


def _learner(own: list[journal.Record], imported: list[journal.Record], name: str) -> Learner:
    # Importing a friend's work must not make two people one.
    same = [record for record in imported if same_name(str(record.get("name")), name)]
    return Learner(name, frozenset(str(id) for record in own + same for id in record["ids"]))


def same_name(one: str, other: str) -> bool:
    """Whether one name's words are all in the other, whatever their case, accents and order."""
    first, second = name_words(one), name_words(other)
    return bool(first and second) and (first <= second or second <= first)


def name_words(name: str) -> frozenset[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return frozenset(re.findall(r"\w+", plain))
