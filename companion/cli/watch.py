"""`companion watch`: the throws in a video, or in front of a camera."""

import contextlib
import json

import click

from firmware_bridge import CameraError, open_camera
from vision_models import Tracker

from .dice_options import as_json, as_words, dice_option, reader_for


@click.command()
@dice_option
@click.option("--json", "json_lines", is_flag=True, help="Print a line of JSON for each throw.")
@click.argument("source")
def watch(names: tuple[str, ...], json_lines: bool, source: str) -> None:
    """Report each throw in a video, or from a camera until Ctrl-C.

    SOURCE is a video file, auto (the first camera), pi, a USB camera's number or path, or a stream's URL.
    """
    tracker = Tracker(reader_for(names))
    try:
        with contextlib.suppress(KeyboardInterrupt), open_camera(source) as camera:
            while shot := camera.read():
                throw = tracker.feed(*shot)
                if throw and json_lines:
                    parts = {"dice": throw.dice, "lying": throw.lying, "knocked": throw.knocked}
                    dice = {name: as_json(part) for name, part in parts.items()}
                    click.echo(json.dumps({"time": round(throw.time, 3), **dice}))
                elif throw:
                    knocked = f"; knocked over to {as_words(throw.knocked, names)}" if throw.knocked else ""
                    click.echo(f"{throw.time:.1f} s: {as_words(throw.dice, names)}{knocked}")
    except CameraError as error:
        raise click.ClickException(str(error)) from None
