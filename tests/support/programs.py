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


CHROMIUM = Browser(("chromium", "chromium-browser", "google-chrome"), "chromium")
REDIS = Program(("redis-server", "valkey-server"), "redis-server", "redis")
NGINX = Program(("nginx",), "nginx-light", "nginx")


def skip_outside_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def playwright_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def install(programs):
    """Tries the system's package manager, and never waits for a password."""
    if shutil.which("apt-get"):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        if os.geteuid() != 0:
            if not shutil.which("sudo"):
                return
            apt = ["sudo", "--non-interactive", *apt]
        packages = [program.debian_package for program in programs]
        subprocess.run([*apt, "update"])
        subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *packages])
    elif shutil.which("brew") and (
        packages := [p.brew_package for p in programs if p.brew_package]
    ):
        subprocess.run(["brew", "install", *packages])


def main():
    if missing := [program for program in (CHROMIUM, REDIS, NGINX) if not program.find()]:
        print("Installing", ", ".join(program.names[0] for program in missing), flush=True)
        install(missing)
    if not CHROMIUM.find():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
    for program in missing:
        if not program.find():
            print(program.advice)


if __name__ == "__main__":
    main()
