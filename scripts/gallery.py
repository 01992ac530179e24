"""Remakes outputs/samples. Run it with: make samples"""

import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import foldsheet
from foldsheet.base.files.paths import templates_folder
from tests.support.spreadsheets import through_libreoffice

SAMPLES = Path(__file__).parents[1] / "outputs" / "samples"
STUDIES = templates_folder() / "studies"
PICTURE_WIDTH = 1400
CALCULATOR_TOP = (0.04, 0.03, 0.96, 0.47)  # of its page


def picture(page, box=(0, 0, 1, 1)):
    left, top, right, bottom = box
    image = page.render(scale=PICTURE_WIDTH / page.get_width() / (right - left)).to_pil()
    width, height = image.size
    return ImageOps.expand(
        image.crop((left * width, top * height, right * width, bottom * height)), 1, "#c8cecb"
    )


def page_with(words, pages):
    return next(page for page in pages if words in page.get_textpage().get_text_bounded())


def save(image, name):
    image.convert("RGB").quantize(128, dither=Image.Dither.NONE).save(SAMPLES / name, optimize=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        workbook, sheet = (
            foldsheet.build(out=folder, name=name, format=kind)[0]
            for name, kind in (("workbook", "xlsx"), ("cheat-sheet", "pdf"))
        )
        files = [
            workbook,
            sheet,
            *foldsheet.build(out=folder, name="booklet", format="pdf", charts="all"),
            *foldsheet.build(out=folder, name="cards", format="pdf", layout="cards"),
            *foldsheet.build(
                out=folder, name="all-in", format="pdf", pot=120, facing=80, stack=80, outs=9
            ),
            *foldsheet.build(
                STUDIES / "c-bet.toml", out=folder, charts="range,bluffs", format="pdf,xlsx"
            ),
            *foldsheet.build(
                out=folder, name="shove", format="pdf,xlsx", charts="shove", stack="10bb"
            ),
            *foldsheet.build(
                out=folder, name="shove-cards", format="pdf", charts="shove", layout="cards"
            ),
            *foldsheet.build(STUDIES / "tournament-bubble.toml", out=folder, format="pdf,xlsx"),
            *foldsheet.build(STUDIES / "lesson.toml", out=folder, format="pdf,html"),
            *foldsheet.build(STUDIES / "river.toml", out=folder, format="pdf,xlsx"),
            *foldsheet.drill(out=folder, name="practice", seed=1, format="pdf,html"),
            *foldsheet.report(STUDIES / "study-group.toml", out=folder),
            *foldsheet.hands(
                STUDIES / "made-up-hands.txt",
                out=folder,
                name="made-up",
                format="pdf,xlsx",
                title="Made-up hands",
            ),
        ]
        shutil.rmtree(SAMPLES, ignore_errors=True)
        SAMPLES.mkdir(parents=True)
        for file in files:
            shutil.copy(file, SAMPLES)
        save(picture(pypdfium2.PdfDocument(sheet)[1]), "cheat-sheet.png")
        save(picture(pypdfium2.PdfDocument(folder / "shove.pdf")[0]), "shove.png")
        pages = pypdfium2.PdfDocument(folder / "river.pdf")
        save(picture(page_with("Real defence", pages)), "real-defence.png")
        [printed] = through_libreoffice([workbook], folder, "pdf")
        calculator = page_with("EV against folds", pypdfium2.PdfDocument(printed))
        save(picture(calculator, CALCULATOR_TOP), "workbook.png")


main()
