"""The pages of a solved spot: their defence, your sizes, your hands, and an exploit."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.counted.content import (
    ChartPage,
    Fill,
    HandCell,
    HandGrid,
    Headline,
    LinePlot,
    Shade,
)
from foldsheet.analysis.charts.counted.range_notes import (
    combos_column,
    range_notes,
    solved_assumed,
    where_and_who,
)
from foldsheet.analysis.charts.counted.range_spots import RangeSpot
from foldsheet.analysis.listing import ListedColumn, Listing
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.base.phrasing import capitalised, uncapitalised
from foldsheet.formula.arrays import Array
from foldsheet.poker import bet, entries
from foldsheet.poker.cards.breakdown import Group, class_groups, made_groups
from foldsheet.poker.cards.hands import CELLS, Board, Floats, Integers, by_cell, share_of
from foldsheet.poker.cards.showdown import every_hand
from foldsheet.poker.cards.strength import FULL_BOARD
from foldsheet.poker.equity_and_fold import felt_size, range_fold
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solved import SAME_EV
from foldsheet.poker.solver.exploit import exploits_of
from foldsheet.poker.solver.game import CALL, CHECK, FOLD, RAISE
from foldsheet.poker.solver.solution import NEVER
from foldsheet.study.values.notation import whole_percent

_SHADES = {
    "value": Shade("Value", 1),
    "bluff": Shade("Bluff", 0.6, "opposite"),
    CALL: Shade("Call", 0.3),
    CHECK: Shade("Check", 0.1, "muted"),
    FOLD: Shade("Fold", 0.05, "muted"),
}
_CLASS_DEPTH = 0.6  # paler than the grid, which should be seen first
_SAME_DEFENCE = 0.025
_MOST_CLASSES = 14
_ON_MDF = (
    Note(
        "Why they differ",
        "MDF supposes plenty of bluffs that could never win. Real bluffs may have outs or win a "
        "check, one range may be the stronger, and cards block each other.",
    ),
    Note("At the table", "this is a perfect opponent. Against one who seldom bluffs, fold more."),
)


def defence_page(spot: RangeSpot) -> ChartPage:
    solutions = [each.solution for each in spot.solved]
    folds, calls, raises = (
        np.array([each.their_share(answer) for each in solutions]) for answer in (FOLD, CALL, RAISE)
    )
    mdf, move = spot[bet.mdf], solutions[0].bet
    gaps = (1 - folds).round(2) - mdf.round(2)  # of the figures as they are printed
    answers = {"Fold": folds, "Call": calls, **({"Raise": raises} if move != RAISE else {})}
    columns = [
        ListedColumn("Size", np.array(spot.labels)),
        ListedColumn("MDF says", mdf, Unit.SHARE, decimals=0),
        ListedColumn("They defend", 1 - folds, Unit.SHARE, heats=_heats(1 - folds), decimals=0),
        ListedColumn("Gap, points", gaps, Unit.POINTS, decimals=0),
        *(
            ListedColumn(label, shares, Unit.SHARE, group="Their range", decimals=0)
            for label, shares in answers.items()
        ),
    ]
    caption = f"A dash: your range never {move}s that size." * bool(np.isnan(folds).any())
    plot = LinePlot(
        "How much do they really defend?",
        f"The share of their range that calls or raises, at each size of your {move}.",
        spot[felt_size],
        {"Solved": 1 - folds, "MDF": mdf},
    )
    return _page(
        spot,
        "Real defence",
        f"beside MDF, {spot.cards.where}",
        listings=[Listing("What do they do at each size?", caption, columns)],
        notes=[*_ON_MDF, *range_notes(spot)],
        headline=_on_the_defence(spot, gaps),
        plot=plot if np.isfinite(folds).sum() > 1 else None,
    )


def _on_the_defence(spot: RangeSpot, gaps: Floats) -> Headline:
    met = gaps[np.isfinite(gaps)]
    if not len(met):
        return _headline(spot, f"Your range never {spot.solved[0].solution.bet}s here", "")
    if (np.abs(met) <= _SAME_DEFENCE).all():
        lead = "They defend about MDF"
    elif (met < _SAME_DEFENCE).all():
        lead = "They defend less than MDF"
    elif (met > -_SAME_DEFENCE).all():
        lead = "They defend more than MDF"
    else:
        lead = "MDF misses both ways"
    at = spot.best if np.isfinite(gaps[spot.best]) else int(np.isfinite(gaps).argmax())
    said = uncapitalised(spot.solved[at].defence)
    return _headline(spot, lead, f"Against {uncapitalised(spot.labels[at])} {said}")


def sizes_page(spot: RangeSpot) -> ChartPage:
    solved, labels = spot.solved, np.array(spot.labels)
    move, pot = solved[0].solution.bet, solved[0].solution.pot
    evs = np.array([each.solution.range_ev for each in solved])
    bets = np.array([each.solution.range_share(move) for each in solved])
    costs = evs.max() - evs
    sizes = Listing(
        "Which size is best for your range?",
        f"If it is your only size. Pot {spot.notation.amount(spot.spot[entries.pot])}.",
        [
            ListedColumn("Size", labels),
            ListedColumn(capitalised(move), spot[bet.matched], Unit.AMOUNT),
            ListedColumn(f"Range {move}s", bets, Unit.SHARE, decimals=0),
            ListedColumn("Range's EV", evs, Unit.GAIN),
            ListedColumn(
                "Cost", costs, Unit.WORTH, heats=-_CLASS_DEPTH * np.fmin(1, 10 * costs / pot)
            ),
            ListedColumn("Cost, of the pot", costs / pot, Unit.SHARE),
        ],
        spot.best if solved[spot.best].solution.is_bet else None,
    )
    hand = [_hand_by_size(spot)] if spot.cards.cards.hand else []
    note = Note(
        "One size at a time",
        "each is solved as a game of its own. Mixing several gains little more than the best one.",
    )
    return _page(
        spot,
        "Bet sizing",
        f"solved {spot.cards.where}",
        listings=[sizes, _bluffs_by_size(spot), *hand],
        notes=[note],
        headline=_on_the_sizes(spot, costs / pot),
    )


def _on_the_sizes(spot: RangeSpot, costs: Floats) -> Headline:
    best, label = spot.solved[spot.best], uncapitalised(spot.labels[spot.best])
    if not best.solution.is_bet:
        return _headline(spot, f"No size is worth a {best.solution.bet}", best.range_play)
    if len(costs) == 1:
        return _headline(spot, f"Only {label} was tried", "Give more sizes to compare them.")
    if costs.max() <= SAME_EV:
        return _headline(spot, "The size hardly matters", "All are within 0.5% of the pot.")
    alike = [uncapitalised(spot.labels[at]) for at in np.flatnonzero(costs <= SAME_EV)]
    worst = capitalised(spot.labels[int(costs.argmax())])
    said = f"{worst} costs most: {spot.notation.share(costs.max())} of the pot."
    if alike[1:]:
        said = f"From {alike[0]} to {alike[-1]}, it hardly matters. {said}"
    if spot.best == len(costs) - 1 and not spot[bet.is_all_in][-1]:
        said += " A larger one may do better still."
    return _headline(spot, f"Best for your range: {label}", said)


def _bluffs_by_size(spot: RangeSpot) -> Listing:
    value, bluffs = (
        np.array([each.plays[way].sum() for each in spot.solved]) for way in ("value", "bluff")
    )
    shares = np.array([each.bluff_share for each in spot.solved])
    caption = "In combinations. A bluff is behind their range."
    if len(spot.cards.board) < FULL_BOARD:
        caption += " The textbook share is for a river."
    columns = [
        ListedColumn("Size", np.array(spot.labels)),
        ListedColumn("Value", value, Unit.COUNT, decimals=0),
        ListedColumn("Bluffs", bluffs, Unit.COUNT, decimals=0),
        ListedColumn("Solved", shares, Unit.SHARE, group="Share of bluffs", decimals=0),
        ListedColumn(
            "Textbook", spot[bet.bluff_share], Unit.SHARE, group="Share of bluffs", decimals=0
        ),
    ]
    return Listing("How many bluffs?", caption, columns)


def _hand_by_size(spot: RangeSpot) -> Listing:
    solved, move = spot.solved, spot.solved[0].solution.bet
    shares = [each.hand_moves.get(move, 0) for each in solved]
    columns = [
        ListedColumn("Size", np.array(spot.labels)),
        ListedColumn(f"It {move}s", np.array(shares), Unit.SHARE, decimals=0),
        *(
            ListedColumn(f"EV of a {each}", np.array([s.hand_evs[each] for s in solved]), Unit.GAIN)
            for each in reversed(solved[0].hand_evs)
            if each != FOLD
        ),
    ]
    return Listing(f"What does {spot.cards.hand_text} do?", "", columns)


def hands_page(spot: RangeSpot, at: int) -> ChartPage:
    solved = spot.solved[at]
    notes = [Note("Your bluffs", uncapitalised(solved.bluffing))] if solved.bluffing else []
    headline = _headline(spot, f"Your range at {uncapitalised(spot.labels[at])}", solved.range_play)
    if spot.cards.cards.hand:
        notes.append(Note(spot.cards.hand_text, f"{solved.verdict}. {solved.reasons}"))
    return _page(
        spot,
        "",
        f"{spot.labels[at].lower()}, solved {spot.cards.where}",
        grids=[_plays_grid(solved)],
        listings=[my_classes(solved)],
        notes=notes,
        headline=headline,
    )


def exploit_page(spot: RangeSpot) -> ChartPage:
    """Against an opponent whose calls were described, in a spot that the solver can play."""
    exploits = exploits_of(spot.games, spot.calling)
    gains, losses = (
        np.array([each.gain for each in exploits]),
        np.array([e.loss for e in exploits]),
    )
    evs = np.array([each.exploiting.range_ev for each in exploits])
    best = int(evs.argmax())
    solved = SolvedSpot(spot.one_size(best), spot.notation, exploits[best].exploiting)
    solver_folds = np.array([each.balanced.their_share(FOLD) for each in exploits])
    columns = [
        ListedColumn("Size", np.array(spot.labels)),
        ListedColumn("They fold", spot[range_fold], Unit.SHARE, decimals=0),
        ListedColumn("Solver folds", solver_folds, Unit.SHARE, decimals=0),
        ListedColumn("Exploit's EV", evs, Unit.GAIN),
        ListedColumn("It gains", gains, Unit.WORTH),
        ListedColumn("It loses if they adapt", losses, Unit.WORTH),
    ]
    caption = "Your whole range, against what the solved play would make."
    gain, loss = (spot.notation.phrase(each[best], Unit.WORTH) for each in (gains, losses))
    said = f"That is at {uncapitalised(spot.labels[best])}. If they adapt, it loses {loss}."
    notes = [Note("The exploit", uncapitalised(solved.range_play)), *range_notes(spot)]
    page = _page(
        spot,
        "Exploiting them",
        f"{spot.labels[best].lower()} {where_and_who(spot)}",
        grids=[_plays_grid(solved)],
        listings=[Listing("What does the exploit gain, and risk?", caption, columns, best)],
        notes=notes,
        headline=_headline(spot, f"The exploit gains {gain}", said),
    )
    read = "On this read they call as described and never raise, and otherwise play perfectly."
    return replace(page, assumed=f"{read} The solver's figures: {uncapitalised(page.assumed)}")


def my_classes(solved: SolvedSpot) -> Listing:
    weights = solved.solution.weights
    return _by_class("What does each class do?", weights, solved.plays, solved.cards.board)


def their_classes(solved: SolvedSpot) -> Listing:
    cards, solution = solved.cards, solved.solution
    weights = every_hand(cards.their_hands, solution.their_weights)
    answers = {
        answer: weights * every_hand(cards.their_hands, shares)
        for answer, shares in reversed(list(solution.answers.items()))
    }
    return _by_class("Who continues?", weights, answers, cards.board)


def classes_of(hands: Integers, board: Board) -> list[Group]:
    """As fine as fits a page: if need be, without the draws of pairs, or without any."""
    groups = class_groups(hands, board)
    if len(groups) > _MOST_CLASSES:
        groups = class_groups(hands, board, pairs_with_draws=False)
    return groups if len(groups) <= _MOST_CLASSES + 4 else made_groups(hands, board)


def _by_class(title: str, weights: Floats, plays: Mapping[str, Floats], board: Board) -> Listing:
    hands = np.flatnonzero(weights)
    groups = classes_of(hands, board)
    held = np.array([weights[hands[group.holds]].sum() for group in groups])
    columns = [
        ListedColumn("Hand", np.array([capitalised(g.name) for g in groups])),
        combos_column(held),
    ]
    for play, amounts in plays.items():
        shares = np.array([amounts[hands[group.holds]].sum() for group in groups]) / held
        shown = np.where(shares >= NEVER, shares, np.nan)
        columns.append(
            ListedColumn(capitalised(play), shown, Unit.SHARE, heats=_heats(shares), decimals=0)
        )
    return Listing(title, "", columns)


def _plays_grid(solved: SolvedSpot) -> HandGrid:
    move, held = solved.solution.bet, by_cell(solved.solution.weights)
    layers = {play: share_of(by_cell(amounts), held) for play, amounts in solved.plays.items()}
    bets = share_of(by_cell(solved.plays["value"] + solved.plays["bluff"]), held)
    cells = [
        HandCell(
            name,
            whole_percent(bets[cell]) if bets[cell] >= NEVER else "",
            tuple(
                Fill(each[cell], _SHADES[play].depth)
                for play, each in layers.items()
                if each[cell] >= NEVER
            ),
        )
        if held[cell]
        else HandCell(name)
        for cell, name in enumerate(CELLS)
    ]
    key = [_SHADES[play] for play in layers]
    return HandGrid(
        f"Which hands {move}?", f"How often each hand of your range {move}s.", cells, key
    )


def _heats(shares: Array) -> Array:
    return np.asarray(_CLASS_DEPTH * np.nan_to_num(shares))


def _headline(spot: RangeSpot, lead: str, text: str) -> Headline:
    return Headline(Note(lead, text), board=spot.cards.board)


def _page(
    spot: RangeSpot,
    topic: str,
    subject: str,
    *,
    listings: Sequence[Listing],
    notes: Sequence[Note],
    headline: Headline,
    grids: Sequence[HandGrid] = (),
    plot: LinePlot | None = None,
) -> ChartPage:
    assumed = solved_assumed(spot)
    return ChartPage(subject, grids, listings, notes, headline, "", plot, topic, assumed)
