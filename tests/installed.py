"""Installs KingMe as a stranger would, far from this checkout, and plays a game against it.

python -m tests.installed [--python 3.13] [--git]
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.support.processes import Server

ROOT = Path(__file__).parents[1]
PAGES = [
    "/",
    "/play",
    "/friend",
    "/puzzles",
    "/learn",
    "/rules",
    "/games",
    "/review",
    "/analysis",
    "/drill",
]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def install(folder, python, from_git):
    """Returns the interpreter of a new environment that holds KingMe."""
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        uv("build", "--wheel", "--out-dir", folder / "dist", ROOT)
        [source] = (folder / "dist").glob("*.whl")
    environment = folder / "environment"
    uv("venv", "--python", python, environment)
    pinned = ROOT / "requirements" / "play.txt"
    uv("pip", "install", "--python", environment, "--link-mode=copy", "-c", pinned, source)
    return shutil.which("python", path=environment / ("Scripts" if os.name == "nt" else "bin"))


def files_in(folder):
    return {path for path in folder.rglob("*") if path.suffix != ".pyc" and path.is_file()}


def visit_every_page(http):
    for page in PAGES:
        html = http.get(page).raise_for_status().text
        for address in re.findall(r'"(/static/[^"#]+)', html):
            http.get(address).raise_for_status()
    assert http.get("/api/puzzles/2027-01-02").json()["puzzles"]
    assert http.post("/api/rooms", json={"name": "Ann", "size": 8}).json()["code"]


def play_a_game(http):
    moves, answer = [], {"result": None}
    while answer["result"] is None:
        game = {"size": 6, "moves": moves, "opponent": ("easy", "robo")[len(moves) % 2]}
        answer = http.post("/api/reply", json=game).raise_for_status().json()
        moves.append(answer["move"])
    return f"{answer['result']} in {len(moves)} plies"


def check(folder, python, from_git):
    interpreter = install(folder, python, from_git)
    installed = files_in(folder / "environment")
    home = folder / "home"
    home.mkdir()
    server = Server(folder / "run", python=interpreter)
    server.command = [interpreter, "-m", "kingme"]
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    chosen = {"HOME": str(home), "KINGME_PORT": str(server.port), "KINGME_BROWSER": "0"}
    server.environment = inherited | chosen
    with server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http:
        visit_every_page(http)
        result = play_a_game(http)
    # Permissions do not bind root, so this shows that a read-only folder would do.
    assert files_in(folder / "environment") == installed, "It wrote into its install folder"
    assert "Traceback" not in server.log, server.log
    print(f"The installed package served every page and played a game: {result}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    parser.add_argument("--git", action="store_true", help="install from git, not from a wheel")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        check(Path(temporary), options.python, options.git)
