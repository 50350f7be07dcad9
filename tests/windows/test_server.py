"""likeness.exe's server, started as a dropped checkout starts it."""

import http.client
import json
import os
import socket
import subprocess
from pathlib import Path
from typing import Any

from machine import (
    PATIENCE,
    STAND_IN,
    WindowsCase,
    press,
    read_screen,
    wait_until,
    windows_path,
    write_picture,
)
from PIL import Image, PngImagePlugin


class Window:
    """As much of a WebSocket client as a page's window needs."""

    def __init__(self, port: int, cookie: str) -> None:
        self.link = socket.create_connection(("127.0.0.1", port), PATIENCE)
        lines = ["GET /socket?window=w HTTP/1.1", f"Host: 127.0.0.1:{port}", f"Cookie: {cookie}"]
        lines += ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
        lines += ["Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==", "", ""]
        self.link.sendall("\r\n".join(lines).encode())
        self.stream = self.link.makefile("rb")
        while self.stream.readline().strip():
            pass

    def close(self) -> None:
        self.stream.close()
        self.link.close()

    def send(self, message: dict[str, Any]) -> None:
        text = json.dumps(message).encode()
        assert len(text) < 126
        self.link.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)

    def next_with(self, key: str) -> Any:
        text = b""
        while True:
            kind, size = self.stream.read(2)
            if size >= 126:
                size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
            payload = self.stream.read(size)
            text += b"" if kind & 8 else payload
            if kind in (0x80, 0x81):
                value, text = json.loads(text).get(key), b""
                if value:
                    return value


def invert(path: Path) -> None:
    with Image.open(path) as image:
        chunks = PngImagePlugin.PngInfo()
        chunks.add_text("Description", image.info["Description"], zip=True)
        *colors, alpha = image.convert("RGBA").split()
    inverted = [band.point(lambda level: 255 - level) for band in colors]
    Image.merge("RGBA", [*inverted, alpha]).save(path, "PNG", pnginfo=chunks)


class Server(WindowsCase):
    @classmethod
    def setUpClass(cls) -> None:
        browser = f'"{windows_path(STAND_IN)}" browse "%1"'
        subprocess.run(
            ["wine", "reg", "delete", r"HKCR\http\shell\open", "/f"], capture_output=True, check=True
        )
        key = r"HKCR\http\shell\open\command"
        subprocess.run(
            ["wine", "reg", "add", key, "/ve", "/d", browser, "/f"], capture_output=True, check=True
        )

    def start(self, *words: str) -> "subprocess.Popen[bytes]":
        address = self.notes / "address"
        address.unlink(missing_ok=True)
        command = ["wine", self.program, *words]
        server = subprocess.Popen(command, cwd=self.notes, env=self.environment, stdout=subprocess.PIPE)
        self.enterContext(server)
        self.addCleanup(server.kill)
        assert server.stdout
        announced = server.stdout.readline().decode().removeprefix("Likeness is at ")
        self.port = int(announced.rpartition(":")[2].strip("/\n"))
        wait_until(lambda: address.exists() and address.read_text() == announced)
        return server

    def ask(self, path: str, body: object = None) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request("POST" if body else "GET", path, json.dumps(body) if body else None)
        return self.enterContext(connection.getresponse())

    def open_window(self, cookie: str) -> Window:
        window = Window(self.port, cookie)
        self.addCleanup(window.close)
        return window

    def test_a_dropped_checkout_is_served_and_reloaded(self) -> None:
        game = self.write_game("игра 1")
        write_picture(game / "data/photo.png", "red")
        saves = "drive_c/users/*/AppData/Local/Likeness/games/игра 1-*/saves.sqlite"
        earlier = set(Path(os.environ["WINEPREFIX"]).glob(saves))
        # A second game opens beside the first, with saves of its own.
        self.start(windows_path(self.write_game("other/игра 1")))
        self.start(windows_path(game / "outpost.dme"))
        self.assertEqual(len(set(Path(os.environ["WINEPREFIX"]).glob(saves)) - earlier), 2)
        page = self.ask("/")
        self.assertIn(b"<script", page.read())
        self.assertEqual(self.ask("/api/preview", {"icon": "ICONS\\Swatch.dmi"}).status, 200)
        missing = self.ask("/api/preview", {"icon": "none.png"}).status
        for path in ["data/photo.png", "DATA/photo.png", "data./photo.png", "data/photo.png::$DATA", "nul"]:
            self.assertEqual(self.ask("/api/preview", {"icon": path}).status, missing, path)

        window = self.open_window(page.headers["Set-Cookie"].partition(";")[0])
        window.send({"action": "character_preview", "params": {"have": 0}})
        first = window.next_with("character_preview")["image"]
        body = game / "icons/bodies.dmi"
        # Wine lets Linux write a file that its own programs cannot open.
        with self.held(body, "none", 1000):
            invert(body)
        while window.next_with("character_preview")["image"] == first:
            pass

    def test_a_double_click_opens_the_page(self) -> None:
        program = self.start_in_console("")
        self.assertIn("drop", read_screen(program, "http://127.0.0.1:"))
        wait_until((self.notes / "address").exists)
        press(program, "\x03")
        self.assertEqual(program.wait(PATIENCE), 0)

    def test_saves_outlast_the_server_in_a_deep_folder(self) -> None:
        data = windows_path(self.folder.joinpath(*["a long name for a folder, ёж"] * 10))
        server = self.start("serve", "--open", "--port", "0", "--data", data)
        self.assertIn(
            "another server keeps its saves here", self.refusal("serve", "--port", "0", "--data", data)
        )
        cookie = self.ask("/").headers["Set-Cookie"].partition(";")[0]
        window = self.open_window(cookie)
        window.send({"seq": 1, "action": "change", "params": {"patch": {"hair_color": "#aa3300"}}})
        self.assertEqual(window.next_with("ack"), 1)
        server.kill()
        server.wait()

        self.start("serve", "--open", "--port", "0", "--data", data)
        self.assertEqual(self.open_window(cookie).next_with("character")["hair_color"], "#aa3300")
