import json
from fractions import Fraction

import av
import cv2
import numpy as np
from click.testing import CliRunner

from companion.cli import main
from vision_models import DemoTray


def test_each_throw_in_a_video_is_a_line_with_its_time(tmp_path):
    tray, file = DemoTray(seed=3), str(tmp_path / "evening.mp4")
    writer = cv2.VideoWriter(file, cv2.VideoWriter.fourcc(*"mp4v"), tray.FPS, (640, 480))
    for faces in ("25", "4"):
        tray.throw("pips", faces)
        for _ in range(2 * tray.FPS):
            writer.write(tray.frame())
    writer.release()
    result = CliRunner().invoke(main, ["watch", "--json", file], env={"COMPANION_DATA": str(tmp_path)})
    throws = [json.loads(line) for line in result.stdout.splitlines()]
    assert [sorted(d["face"] for d in throw["dice"] if d["sure"]) for throw in throws] == [["2", "5"], ["4"]]
    assert [int(throw["time"]) for throw in throws] == [1, 3]


def test_a_source_that_cannot_be_opened_is_named(tmp_path):
    result = CliRunner().invoke(
        main, ["watch", str(tmp_path / "gone.mp4")], env={"COMPANION_DATA": str(tmp_path)}
    )
    assert result.exit_code == 1
    assert "There is no file" in result.stderr


def watched(file, jpegs):
    """Each line's sure faces, and the result, for a film of these JPEGs."""
    with av.open(str(file), "w", "avi") as container:
        video = container.add_stream("mjpeg", DemoTray.FPS)
        video.codec_context.width, video.codec_context.height = 640, 480
        video.codec_context.pix_fmt = "yuvj420p"
        for number, jpeg in enumerate(jpegs):
            packet = av.Packet(jpeg)
            packet.stream, packet.time_base = video, Fraction(1, DemoTray.FPS)
            packet.pts = packet.dts = number
            container.mux(packet)
    result = CliRunner().invoke(
        main, ["watch", "--json", str(file)], env={"COMPANION_DATA": str(file.parent)}
    )
    throws = map(json.loads, result.stdout.splitlines())
    return [sorted(die["face"] for die in throw["dice"] if die["sure"]) for throw in throws], result


def filmed(tray, faces, *, upright=False):
    tray.throw("pips", faces)
    frames = (np.rot90(tray.frame(), int(upright)) for _ in range(2 * tray.FPS))
    return [cv2.imencode(".jpg", frame)[1].tobytes() for frame in frames]


def test_a_phone_that_is_turned_upright_between_two_throws_gives_those_two(tmp_path):
    tray = DemoTray(seed=3)
    faces, result = watched(tmp_path / "turned.avi", filmed(tray, "25") + filmed(tray, "46", upright=True))
    assert (faces, result.exit_code) == ([["2", "5"], ["4", "6"]], 0)


def test_the_throws_after_a_damaged_stretch_are_read_and_the_damage_is_named(tmp_path):
    tray = DemoTray(seed=3)
    jpegs = filmed(tray, "25") + [bytes(3000)] * tray.FPS + filmed(tray, "46")
    faces, result = watched(tmp_path / "damaged.avi", jpegs)
    assert (faces, result.exit_code) == ([["2", "5"], ["4", "6"]], 1)
    assert "is damaged or cut short, first at about 1.9 s" in result.stderr
