"""The training command: `python -m vision_models.training --help`."""

import json
import shutil
from pathlib import Path

import click
import cv2

from . import checking, harvest, photo_sets, quantising, shards, story_weights

_WEIGHTS = Path(__file__).parent / "weights"  # at full precision, for training to go on from
_READERS_WEIGHTS = Path(__file__).parent.parent / "weights"
_NETWORKS = ("finder", "identifier")

_work = click.argument("work", type=click.Path(file_okay=False, path_type=Path))
_photos_option = click.option(
    "--photos",
    envvar="DICE_PHOTOS",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds the train-* sets. Without it, only drawn pictures are used.",
)


@click.group()
def main() -> None:
    """Train the dice reader. WORK is a folder for pictures and checkpoints. Each command uses one core."""
    cv2.setNumThreads(1)


@main.command()
@_work
@click.argument("kind", type=click.Choice(["scenes", "patches"]))
@click.option(
    "--shards", "count", default=10, show_default=True, help="How many to add; each takes about 40 s."
)
@_photos_option
def draw(work: Path, kind: str, count: int, photos: Path | None) -> None:
    """Draw more scenes for the finder, or patches for the identifier."""
    work.mkdir(parents=True, exist_ok=True)
    backgrounds = photo_sets.backgrounds(photos) if photos else []
    drawer, prefix = (shards.draw_scenes, "scenes") if kind == "scenes" else (shards.draw_patches, "dice")
    first = 1 + max((int(file.stem.split("-")[1]) for file in work.glob(f"{prefix}-*.npz")), default=-1)
    with click.progressbar(range(first, first + count), label=f"Drawing {kind}") as seeds:
        for seed in seeds:
            drawer(work, seed, backgrounds)


@main.command("harvest")
@_work
@_photos_option
def harvest_command(work: Path, photos: Path | None) -> None:
    """Add the installed finder's false alarms, and real dice cut out by the installed networks."""
    if not any(work.glob("scenes-*.npz")):
        raise click.ClickException(f"{work} has no scenes. Run `draw` first.")
    if photos:
        harvest.harvest_photos(work, photos)
    harvest.harvest_false_alarms(work)


@main.command()
@_work
@click.argument("network", type=click.Choice(_NETWORKS))
@click.option("--minutes", type=click.FloatRange(0, min_open=True), default=30, show_default=True)
@click.option("--afresh", is_flag=True, help="Start from random weights, not from the installed ones.")
def train(work: Path, network: str, minutes: float, afresh: bool) -> None:
    """Train one network, going on from its checkpoint in WORK, or else from the installed weights."""
    if afresh and (work / f"{network}.pt").exists():
        raise click.ClickException(f"{work} has a checkpoint. Move {network}.pt away to start afresh.")
    if not any(work.glob("scenes-*.npz" if network == "finder" else "dice-*.npz")):
        raise click.ClickException(f"{work} has no pictures for the {network}. Run `draw` first.")
    try:
        import torch

        from . import finder, identifier
    except ImportError:
        raise click.ClickException("Training needs PyTorch: pip install '.[train]'") from None

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    start = None if afresh else _WEIGHTS / f"{network}.onnx"
    (finder if network == "finder" else identifier).train(work, minutes, start)


@main.command()
@_work
def install(work: Path) -> None:
    """Replace the package's weights with those trained in WORK."""
    trained = [file for name in _NETWORKS if (file := work / f"{name}.onnx").exists()]
    if not trained:
        raise click.ClickException(f"{work} has no trained network. Run `train` first.")
    for file in trained:
        shutil.copyfile(file, _WEIGHTS / file.name)
        quantising.quantise(file, _READERS_WEIGHTS / file.name)
        click.echo(f"Installed {file.name}")


@main.command()
@click.argument(
    "films", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--rounds", type=click.IntRange(1), default=2, show_default=True)
def weigh(films: tuple[Path, ...], rounds: int) -> None:
    """Fit and install the tracker's weights. FILMS are the folders that `score_films --save` wrote."""
    weights = story_weights.fitted(films, rounds)
    (_READERS_WEIGHTS / "stories.json").write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


@main.command()
@click.option("--dice", type=click.IntRange(3), default=600, show_default=True, help="Drawn for each figure.")
@_photos_option
def check(dice: int, photos: Path | None) -> None:
    """Measure the installed reader on new drawn pictures, and on photos that were held out of training."""
    for name, tally in checking.check(dice, photos):
        click.echo(f"{name}: {', '.join(f'{what} {number}' for what, number in tally.items())}")


if __name__ == "__main__":
    main()
