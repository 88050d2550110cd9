"""Games from outside the project: the example in the docs, and broken ones."""

import os
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs/example-game"


def install(folder, modules=None, **entry_points):
    """Lay out a package as pip would, and return the environment of a process that has it and the example.

    `modules` are source texts by name, and `entry_points` are `module:Class` by the name of the game.
    """
    record = folder / "games-1.0.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (record / "entry_points.txt").write_text("\n".join(["[carnival_companion.games]", *lines]))
    for name, source in (modules or {}).items():
        (folder / f"{name}.py").write_text(source)
    path = [folder, EXAMPLE, *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(map(str, path))}
