"""From hand histories to the report on them, the list of bets, and a study of the pool."""

import datetime
import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from foldsheet.analysis.histories.counting import CASH, PLAY_MONEY, TOURNAMENTS
from foldsheet.analysis.histories.curves import pool_curves
from foldsheet.analysis.histories.recorder import Measurements, Recorder
from foldsheet.analysis.histories.report import HandsReport, hands_report
from foldsheet.api.choices import HANDS_FORMATS, USUAL_HANDS_NAME, chosen, formats_among
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError, InputError, warn
from foldsheet.base.files.names import safe_file_names
from foldsheet.base.files.paths import matching_paths, typed_path
from foldsheet.base.files.series import members_series
from foldsheet.base.options import Names, option
from foldsheet.base.phrasing import and_more, how_many
from foldsheet.documents.data.csv_and_json import write_csv
from foldsheet.documents.data.measured_study import bets_table, spots_table, study_text
from foldsheet.sources.histories.members import Histories, member_names, paths_of_members
from foldsheet.sources.histories.omissions import WHAT_IS_READ, Omissions
from foldsheet.study.branding import PrintSettings
from foldsheet.study.study import Study

_PATHS_NAMED = 3


@dataclass(frozen=True)
class Measured:
    delivery: Delivery
    hands_read: int
    omissions: Omissions


def histories_of(
    paths: Iterable[object], by: str | None, player: str | None, since: object = None
) -> Histories:
    found = [*_flattened(paths)]
    if not found:
        raise InputError("Give at least one hand history: a file, a folder or a zip.")
    if by is None:
        return Histories(found, player=player, since=_as_date(since))
    chosen(option("by"), by, ("member",))
    own = paths_of_members(found)
    return Histories(own, member_names(own), player, _as_date(since))


def _as_date(since: object) -> str:
    try:
        return datetime.date.fromisoformat(str(since)[:10]).isoformat() if since else ""
    except ValueError:
        raise InputError(f"{option('since')} is {since}. Write the date like 2026-01-31.") from None


def hands_files(
    histories: Histories, look: PrintSettings, destination: Destination, *, formats: Names, top: int
) -> Measured:
    wanted = formats_among(HANDS_FORMATS, formats)
    if isinstance(top, bool) or not isinstance(top, int) or not 1 <= top <= limits.LARGEST_BETS:
        raise InputError(f"{option('top')} is {top}. Give 1 to {limits.LARGEST_BETS:,}.")
    study = Study(look=look, sources=tuple(histories.paths))
    if destination.name is None:
        destination = replace(destination, name=USUAL_HANDS_NAME)
    name = destination.name_for(study)
    recorder, omissions = Recorder(top), Omissions()
    with delivering(study, destination) as delivery:
        delivery.outputs.keep_earlier(_any_file_of(name))
        # The bets are written as the hands are read, since they are too many to keep.
        batches = histories.read(recorder, omissions)
        if "csv" in wanted and (path := delivery.claim(f"{name}-bets.csv")):
            write_csv(bets_table(batches), path)
        deque(batches, maxlen=0)  # reads the hands, if no CSV has
        games = recorder.finish()
        _check_found(histories, games, omissions)
        hands = sum(each.different_hands for each in games)
        for measured in games:
            stem = name if measured is games[0] else f"{name}-{measured.game}"
            report = hands_report(measured, histories.members or (), omissions.summary(hands))
            _add_reports(delivery, f"{stem}-hands", report, look, wanted)
            if wanted & {"csv", "toml"}:
                _add_study(delivery, stem, measured, report, look)
        delivery.write()
    return Measured(delivery, hands, omissions)


def _any_file_of(name: str) -> str:
    """A pattern for the name of every file that a run under this name can write."""
    games = "|".join((CASH, TOURNAMENTS, PLAY_MONEY))
    return rf"{re.escape(name)}(-({games}))?(\.toml|-(bets|spots)\.csv|-hands(-.+)?\.(pdf|xlsx))"


def _flattened(paths: Iterable[object]) -> Iterator[Path]:
    """Every path, whether the library was given them one by one or in lists."""
    for each in paths:
        if isinstance(each, str | os.PathLike):
            yield from matching_paths(typed_path(each)) or [typed_path(each)]
        elif isinstance(each, Iterable):
            yield from _flattened(each)
        else:
            raise InputError(f"{each!r} is not a path. Give files, folders or zips.")


def _check_found(histories: Histories, games: Sequence[Measurements], omissions: Omissions) -> None:
    if not games:
        reasons = [*omissions.details()] or ["no file with hands in it"]
        lines = "".join(f"\n  {reason}" for reason in reasons)
        raise FoldsheetError(f"No hand could be read. Found:{lines}\n{WHAT_IS_READ}")
    hands = how_many(sum(each.different_hands for each in games), "hand")
    seated = {played.member for game in games for played in game.hands}
    if histories.player and not histories.members and seated == {""}:
        raise InputError(
            f"{option('player')}: {histories.player} sat in none of the "
            f"{hands}. Give the screen name as the room has it."
        )
    if omissions.ownerless:
        _warn_of_ownerless(histories, omissions.ownerless)
    if absent := [name for name in histories.members or () if name not in seated]:
        warn(f"There is no report for {', '.join(absent)}: no hand of theirs was found.")


def _warn_of_ownerless(histories: Histories, hands: Counter[str]) -> None:
    paths = ", ".join([*hands][:_PATHS_NAMED]) + and_more(len(hands) - _PATHS_NAMED)
    if histories.player and not histories.members:
        cause, mend = f"{histories.player} did not sit", ""
    elif histories.members:
        cause = "nobody is dealt cards"
        mend = " If they are a member's, name the file or folder after their screen name."
    else:
        cause, mend = "nobody is dealt cards", f" To study a player, give {option('player')}."
    warn(
        f"{paths}: {cause} in {how_many(hands.total(), 'hand')}, so only the pool is measured "
        f"there.{mend}"
    )


def _add_reports(
    delivery: Delivery, name: str, whole: HandsReport, look: PrintSettings, wanted: set[str]
) -> None:
    endings = safe_file_names([each.member for each in whole.members])
    stems = [name, *(f"{name}-{ending}" for ending in endings)]
    for stem, report in zip(stems, [whole, *whole.members], strict=True):
        series = members_series(name, "member") if report.member else None
        if "pdf" in wanted:
            from foldsheet.documents.histories.builder import hands_document

            delivery.add_pdf(f"{stem}.pdf", hands_document(report, look).printout(), series)
        if "xlsx" in wanted:
            from foldsheet.workbook.histories import write_hands_workbook

            delivery.add(f"{stem}.xlsx", partial(write_hands_workbook, report, look), series)


def _add_study(
    delivery: Delivery, name: str, measured: Measurements, report: HandsReport, look: PrintSettings
) -> None:
    spots = f"{name}-spots.csv"
    text = study_text(pool_curves(report.pool), spots if measured.to_review else None, look)
    delivery.add(spots, partial(write_csv, spots_table(measured.to_review)))
    delivery.add(f"{name}.toml", lambda path: path.write_bytes(text.encode(errors="replace")))
