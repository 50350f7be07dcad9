"""The conformance cases: calls, each with the files that it writes. Every build must answer them alike."""

import random
import re

from game import PROJECT, our_looks

HAT = {"icon": "builtin/wear_hats.dmi", "icon_state": "cap_1"}
ROBOT = {"icon": "builtin/silicon.dmi", "icon_state": "cyborg"}
GREYSCALE = {"cap": [{"type": "icon_state", "icon_state": "cap_1", "blend_mode": "overlay", "color_ids": [1]},
                     {"type": "icon_state", "icon_state": "cap", "blend_mode": "overlay"}]}


def color(chance, digits=6):
    return f"#{chance.getrandbits(4 * digits):0{digits}x}"


def filter_looks():
    """One look for each filter that docs/filters.md pictures."""
    filters = re.findall(r"^\| !\[.*\| `(\{.*\})` \|$", (PROJECT / "docs/filters.md").read_text(), re.MULTILINE)
    assert len(filters) >= 14, "the table of filters has moved"
    return [f'{{"icon": "builtin/silicon.dmi", "icon_state": "cyborg", "filters": [{text}]}}' for text in filters]


def random_look(chance, depth):
    look = dict(chance.choice([HAT, ROBOT]), pixel_x=chance.randint(-6, 6), alpha=chance.randint(100, 255),
                blend_mode=chance.choice([0, 0, 0, 2, 3, 4, 5]), appearance_flags=chance.choice([0, 32, 512, 544]))
    look["color"] = chance.choice([color(chance, 8), [chance.uniform(-0.2, 0.8) for _ in range(20)]])
    if chance.random() < 0.5:
        look["transform"] = [chance.uniform(-1.5, 1.5) for _ in range(6)]
    if chance.random() < 0.3:
        look["filters"] = [{"type": "color", "space": chance.randint(0, 3), "color": [chance.random() for _ in range(9)]}]
    if chance.random() < 0.3:
        look["animate"] = [{"time": 10, "easing": chance.randint(0, 7), "transform": [0, 1, 3, -1, 0, 0], "color": "red"}]
    look["overlays"] = [random_look(chance, depth - 1) for _ in range(chance.randint(0, 2) if depth else 0)]
    return look


def random_transform(chance, depth):
    matrix = {a + b: chance.uniform(-0.5, 1) for a in "rgba" for b in "rgba0"}
    choices = [
        {"type": "BlendColor", "color": color(chance, 8), "blend_mode": chance.randint(0, 6)},
        {"type": "MapColors", **matrix},
        {"type": "Turn", "angle": chance.uniform(-360, 360)},
        {"type": "Scale", "width": chance.randint(9, 50), "height": chance.randint(9, 50)},
        {"type": "Shift", "dir": chance.choice([1, 6, 8]), "offset": chance.randint(-9, 9), "wrap": 1},
        {"type": "Flip", "dir": chance.choice([1, 4])},
    ]
    if depth and chance.random() < 0.4:
        return {"type": "BlendIcon", "icon": random_sprite(chance, depth - 1), "blend_mode": chance.randint(0, 6)}
    return chance.choice(choices)


def random_sprite(chance, depth):
    source = chance.choice([HAT, ROBOT])
    transforms = [random_transform(chance, depth) for _ in range(chance.randint(1, 4))]
    transforms.append({"type": "Crop", "x1": 1, "y1": 1, "x2": 32, "y2": 32})
    return {"icon_file": source["icon"], "icon_state": source["icon_state"], "dir": 2, "frame": 1,
            "transform": transforms}


def cases():
    """Yields an export's name, its arguments and its files."""
    chance = random.Random(8)
    for look in our_looks():
        yield "likeness_preview", [look, {"lights_off": 1}], []
        yield "likeness_draw", [look, "out/a.png", {"lights": "off", "bloom": 3, "background": "#345"}], ["out/a.png"]
        yield "likeness_draw", [look, "out/a.dmi", {"animate": 1, "scale": 2}], ["out/a.dmi"]
    for look in filter_looks():
        yield "likeness_draw", [look, "", {"time": 300}], []
    for _ in range(150):
        yield "likeness_draw", [random_look(chance, 2), "", {"time": chance.randint(0, 1000)}], []
    for _ in range(50):
        look = dict(random_look(chance, 2), blend_mode=0)
        yield "likeness_flat_icon", [look, {"dir": chance.randint(0, 15)}, "out/flat.dmi", 0], ["out/flat.dmi"]
    deepest = HAT
    for _ in range(126):
        deepest = {"appearance_flags": 32, "alpha": 254, "overlays": [deepest]}
    yield "likeness_draw", [deepest], []
    yield "likeness_flat_icon", [deepest, "", "out/flat.dmi", 1], ["out/flat.dmi"]
    yield "likeness_keep_icon", ["builtin/eyes.dmi"], []

    sprites = {f"sprité {i}": random_sprite(chance, 2) for i in range(300)}
    yield "iconforge_generate", ["out/листы", "貼", sprites, 1, 0, 1], ["out/листы/貼_32x32.png"]
    yield "iconforge_generate", ["out/", "s", sprites, 1, 1, 0], ["out/s_32x32.dmi"]
    long_path = "/".join(["a folder with a long name"] * 12) + "/one.png"
    yield "iconforge_generate_headless", [long_path, {"a": random_sprite(chance, 1)}, 1], [long_path]
    yield "iconforge_load_gags_config", ["/cap", GREYSCALE, HAT["icon"]], []
    yield "iconforge_gags", ["/cap", "#ff8000", "out/cap#ff8000 é.dmi"], ["out/cap#ff8000 é.dmi"]
    yield "likeness_draw", [{"icon": "OUT\\cap#ff8000 é.dmi", "icon_state": "cap"}], []


# Each is refused with a message that holds these words.
REFUSALS = [
    ("no such file", "likeness_draw", {"icon": "builtin/nothing.dmi"}),
    ("no such file", "likeness_draw", {"icon": "builtin"}),
    ("no such file", "likeness_draw", {"icon": "nul"}),
    ("leads outside", "likeness_draw", {"icon": "../a.dmi"}),
    ("damaged PNG", "likeness_draw", {"icon": "damaged.dmi"}),
    ("line 1, column", "likeness_draw", '{"icon" 1}'),
    ("cannot ", "likeness_draw", HAT, "builtin/wear_hats.dmi/a.png"),
]
