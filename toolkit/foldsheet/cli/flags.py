"""The flags that commands share, each declared once.

A command asks for a group of them with one parameter, such as `inputs: Inputs`, and gets those
that the user gave as a dictionary.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from foldsheet.analysis.charts.declarations import CHART_NAMES
from foldsheet.api.choices import USUAL_FOLDER, USUAL_HANDS_NAME
from foldsheet.base.options import ALL, flag_for
from foldsheet.cli.console import say
from foldsheet.poker.inputs import CARD_INPUTS, INPUTS
from foldsheet.poker.quantity import Input
from foldsheet.study.branding import LAYOUTS, PAPERS, PrintSettings


@dataclass(frozen=True, eq=False)
class FlagGroup:
    flags: Mapping[str, Any]  # by name, as annotations


def flag_option(
    name: str,
    metavar: str,
    meaning: str,
    choices: tuple[str, ...] = (),
    aliases: tuple[str, ...] = (),
) -> Any:
    return typer.Option(
        *map(flag_for, (name, *aliases)),
        metavar=metavar,
        help=meaning,
        show_default=False,
        autocompletion=(lambda: choices) if choices else None,
    )


def _text(name: str, metavar: str, meaning: str, choices: tuple[str, ...] = ()) -> dict[str, Any]:
    return {name: Annotated[str | None, flag_option(name, metavar, meaning, choices)]}


def _input(declared: Input, metavar: str) -> dict[str, Any]:
    serves = f" For the {declared.chart} chart." if declared.chart else ""
    what = declared.meaning.partition(" Empty means")[0]  # that is said of a cell
    meaning = f"{what}{serves} Write it like {declared.example}."
    flag = flag_option(declared.name, metavar, meaning, aliases=declared.aliases)
    return {declared.name: Annotated[list[str] | None, flag]}


def _merged(*flags: dict[str, Any]) -> dict[str, Any]:
    return {name: flag for each in flags for name, flag in each.items()}


_CARDS = _merged(
    *(
        _text(name, name.rpartition("_")[2].upper(), meaning)
        for name, meaning in CARD_INPUTS.items()
    )
)
_UNIT = _text("unit", "TEXT", "Labels amounts that were typed without a unit, such as bb.")
_BRANDING = _merged(
    _text("title", "TEXT", "The title of every document."),
    _text("author", "TEXT", "Your name or your group's."),
    _text("logo", "FILE", "A PNG, JPEG or SVG picture."),
    _text("accent", "COLOUR", f'The main colour, such as "{PrintSettings.accent}" or navy.'),
    _text("paper", "SIZE", f"{' or '.join(PAPERS)}. Default: {PrintSettings.paper}.", PAPERS),
    _text("templates", "DIR", "A folder of templates to use in place of ours."),
    {
        "mono": Annotated[
            bool | None,
            typer.Option("--mono/--colour", help="For a black-and-white printer, or not."),
        ]
    },
)
_SHEET = _merged(
    _text(
        "layout",
        "KIND",
        f"{' or '.join(LAYOUTS)} (wallet-size). Default: {PrintSettings.layout}.",
        LAYOUTS,
    ),
    {
        "charts": Annotated[
            list[str] | None,
            flag_option(
                "charts", "NAMES", f"Any of {', '.join(CHART_NAMES)}; or all.", (*CHART_NAMES, ALL)
            ),
        ]
    },
)
_FILES = _merged(
    _text("out", "DIR", f"The folder for the files. Default: {USUAL_FOLDER}."),
    _text("name", "NAME", "Begins each file's name. Default: the source's, or foldsheet."),
    {
        "force": Annotated[
            bool | None,
            typer.Option("--force", help="Replace files that were edited, or are not ours."),
        ]
    },
)


def _inputs(metavar: str, *, for_charts: bool) -> dict[str, Any]:
    chosen = (each for each in INPUTS.values() if for_charts or not each.chart)
    return _merged(*(_input(each, metavar) for each in chosen), _CARDS, _UNIT)


Given = dict[str, Any]
OneSpot = Annotated[Given, FlagGroup(_inputs("VALUE", for_charts=False))]
Inputs = Annotated[Given, FlagGroup(_inputs("VALUES", for_charts=False))]
ChartInputs = Annotated[Given, FlagGroup(_inputs("VALUES", for_charts=True))]
Cards = Annotated[Given, FlagGroup({name: flag for name, flag in _CARDS.items() if name != "act"})]
Branding = Annotated[Given, FlagGroup(_BRANDING)]
Sheet = Annotated[Given, FlagGroup(_SHEET)]
Files = Annotated[Given, FlagGroup(_FILES)]
_HANDS_NAME = _text("name", "NAME", f"Begins each file's name. Default: {USUAL_HANDS_NAME}.")
HandsFiles = Annotated[Given, FlagGroup(_FILES | _HANDS_NAME)]

Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="SOURCE",
        help="A study (.toml), a spot list (.csv, .tsv, .txt, .xlsx, .ods) or one of our "
        "workbooks. Flags override a study, and fill what a list leaves out.",
        show_default=False,
        readable=False,  # we say more about a file that cannot be read than Typer does
    ),
]
Columns = Annotated[
    list[str] | None, flag_option("columns", "NAMES", "The columns, such as bet,mdf,ev; or all.")
]
Protect = Annotated[
    bool, typer.Option("--protect", help="Lock all but the input cells, with no password.")
]
Json = Annotated[bool, typer.Option("--json", help="Give one flat JSON object.")]


def with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with a parameter for each flag of its groups."""
    groups: dict[str, FlagGroup] = {}
    parameters = []
    keyword = inspect.Parameter.KEYWORD_ONLY
    for parameter in inspect.signature(command).parameters.values():
        if isinstance(group := get_args(parameter.annotation)[-1], FlagGroup):
            groups[parameter.name] = group
            parameters += [
                inspect.Parameter(name, keyword, default=None, annotation=flag)
                for name, flag in group.flags.items()
            ]
        else:
            parameters.append(parameter.replace(kind=keyword))

    def spread_out(**given: Any) -> None:
        gathered = {
            name: {key: value for key in group.flags if (value := given.pop(key)) is not None}
            for name, group in groups.items()
        }
        command(**given, **gathered)

    spread_out.__name__, spread_out.__doc__ = command.__name__, command.__doc__
    spread_out.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread_out.__annotations__ = {each.name: each.annotation for each in parameters}
    return spread_out


# Shared by the commands that write files: where they go, and what was written.

if TYPE_CHECKING:
    from foldsheet.api.delivery import Delivery, Destination


def destination_from(files: Given) -> "Destination":
    from foldsheet.api.delivery import Destination

    return Destination(
        Path(files.get("out", USUAL_FOLDER)), files.get("name"), bool(files.get("force"))
    )


def say_written(delivery: "Delivery") -> None:
    if delivery.written:
        say("Wrote:", *(f"  {path}" for path in delivery.written))
    if earlier := delivery.outputs.earlier:
        say(f"The files of the last run are now in {earlier}")
    if removed := delivery.outputs.removed:
        say("Removed, as out of date:", *(f"  {path}" for path in removed))
    delivery.raise_if_unprinted()
