"""Finds the programs that tests need. Run as a module, it installs those that are missing."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Program:
    names: tuple[str, ...]
    debian_package: str
    brew_package: str | None = None
    extras: tuple[str, ...] = ()

    def find(self):
        # Debian keeps servers in sbin, which is not on an ordinary user's PATH.
        path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
        return next(filter(None, (shutil.which(name, path=path) for name in self.names)), None)

    @property
    def advice(self):
        return f"{self.names[0]} is not installed. Get it with: apt install {self.debian_package}"

    def require(self):
        """Its path. Without it the test is skipped, or in CI fails."""
        return self.find() or skip_outside_ci(self.advice)


class Browser(Program):
    def find(self):
        return super().find() or playwright_chromium()

    @property
    def advice(self):
        return f"{super().advice}, or: python -m playwright install chromium"


# Tests of layout, and of names in other scripts, need real letters.
FONTS = ("fonts-liberation", "fonts-noto-core", "fonts-noto-color-emoji")
CHROMIUM = Browser(("chromium", "chromium-browser", "google-chrome"), "chromium", extras=FONTS)
REDIS = Program(("redis-server", "valkey-server"), "redis-server", "redis")
NGINX = Program(("nginx",), "nginx")


def skip_outside_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def playwright_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def installer():
    """The system's way to install a program, which never waits for a password."""
    if shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo")):
        sudo = ["sudo", "--non-interactive"] if os.geteuid() else []
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"])
        apt += ["install", "--yes", "--no-install-recommends"]
        return lambda program: subprocess.run([*apt, program.debian_package, *program.extras])
    return lambda program: (
        program.brew_package
        and shutil.which("brew")
        and subprocess.run(["brew", "install", program.brew_package])
    )


def main():
    # Debian starts nginx on port 80 as it installs, which a developer has not asked for.
    wanted = (CHROMIUM, REDIS, NGINX) if os.environ.get("CI") else (CHROMIUM, REDIS)
    missing = [program for program in wanted if not program.find()]
    install = installer() if missing else None
    for program in missing:
        print(f"Installing {program.names[0]}", flush=True)
        install(program)
        if program is CHROMIUM and not program.find():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        if not program.find():
            print(program.advice)


if __name__ == "__main__":
    main()
