"""`companion teach`: learn a kind of die from photos of its faces."""

import contextlib
import sys
from collections import Counter
from pathlib import Path

import click

from vision_models import PIPS, DiceError, DiceSet, Example, PictureError, Reader, load_picture, misfiled

from .dice_options import shelf

# What operating systems leave in folders, besides names that begin with a dot.
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "@eadir"}


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise click.ClickException(f"{folder} cannot be read: {error.strerror}.") from None
    return [path for path in paths if not path.name.startswith(".") and path.name.lower() not in _LITTER]


def _learn(reader: Reader, photos: list[Path]) -> tuple[list[Example], dict[Path, str]]:
    """The examples in the photos, and why any photo gave none."""
    learnt, unused = {}, {}
    with click.progressbar(photos, label="Teaching", file=sys.stderr, show_pos=True) as progress:
        for photo in progress:
            try:
                learnt[photo] = reader.examples(load_picture(photo)[0], photo.parent.name)
            except (PictureError, DiceError) as error:
                unused[photo] = str(error)
    meanings = Counter(picture for picture, _ in {(e.id, e.face) for found in learnt.values() for e in found})
    for photo, found in learnt.items():
        if meanings[found[0].id] > 1:
            unused[photo] = "The same photo is in the folder of another face."

    def usable() -> list[Example]:
        return [example for photo, found in learnt.items() if photo not in unused for example in found]

    strays = misfiled(DiceSet("", tuple(usable())))
    for photo, found in learnt.items():
        if photo not in unused and found[0].id in strays:
            unused[photo] = f"It shows “{strays[found[0].id]}”. Move it to that face's folder."
    return usable(), unused


def _known_sides(name: str, faces: set[str]) -> tuple[str, ...]:
    """The sides that the owner gave when these dice were last taught, if they still fit."""
    with contextlib.suppress(DiceError):
        sides = shelf().load(name).sides
        if set(sides) == faces:
            return sides
    return ()


@click.command()
@click.argument("name")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def teach(name: str, folder: Path) -> None:
    """Teach the dice called NAME from photos, replacing what was taught under that name.

    FOLDER holds a folder for each face, named after it, with photos that show that face up: close-ups or the
    whole tray. Three to five photos of a face, in different places and turned differently, are enough.
    """
    if not name.strip() or name == PIPS:
        raise click.ClickException(f"Choose a name other than “{name}”. Pip dice need no teaching.")
    entries = _entries(folder)
    faces = [entry for entry in entries if entry.is_dir()]
    photos = [photo for face in faces for photo in _entries(face)]
    if not photos:
        raise click.ClickException(
            f"{folder} has no photos in folders named after faces, such as {folder / 'star' / '1.jpg'}."
        )
    examples, unused = _learn(Reader(), photos)
    unused |= {entry: "It is not in a face's folder." for entry in entries if entry not in faces}
    for photo, reason in unused.items():
        click.echo(f"Not used: {click.format_filename(photo)}: {reason}", err=True)
    counts = Counter(example.face for example in examples)
    if missing := [face.name for face in faces if face.name not in counts]:
        raise click.ClickException(
            f"Nothing was taught, because there is no usable photo of: {', '.join(missing)}. "
            "Add one, or remove the folder."
        )
    try:
        shelf().save(DiceSet(name, tuple(examples), _known_sides(name, set(counts))))
        saved = shelf().load(name)
    except DiceError as error:
        raise click.ClickException(str(error)) from None
    kept = Counter(example.face for example in saved.examples)
    click.echo(
        f"Taught {name}. Examples of each face: {', '.join(f'{face} × {n}' for face, n in kept.items())}."
    )
    for one, other in Reader([saved], pips=False).confusions(name):
        click.echo(
            f"“{one}” and “{other}” look alike, so the reader may ask. Is a photo in the wrong folder?"
        )
