"""Static files: compressed once, cached for good, and never stale.

They are served under a fingerprint of the whole folder, as `/static/FINGERPRINT/js/x.js`. Relative
addresses in modules and style sheets inherit it, so an upgrade changes every address at once.
"""

import gzip
import hashlib
import posixpath
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
}
FOREVER = "public, max-age=31536000, immutable"
STATIC_IMPORT = re.compile(
    r"""^(?:import\s*|(?:import|export)\b[^;"'()=]*?\bfrom\s*)["'](\.[^"']+)""", re.MULTILINE
)


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


class Assets:
    """A folder as it was at start-up, so that a file always matches its fingerprint."""

    def __init__(self, folder: Path) -> None:
        self.files = {
            path.relative_to(folder).as_posix(): Asset(path.read_bytes(), MEDIA_TYPES[path.suffix])
            for path in folder.rglob("*")
            if path.suffix in MEDIA_TYPES
        }
        digest = hashlib.sha256()
        for name in sorted(self.files):
            digest.update(name.encode() + b"\0" + self.files[name].content)
        self.fingerprint = digest.hexdigest()[:10]

    def url(self, name: str) -> str:
        return f"/static/{self.fingerprint}/{name}"

    def imports(self, module: str) -> list[str]:
        """Every module that `module` needs before it can run, nearest first."""
        found = [module]
        for name in found:
            for target in STATIC_IMPORT.findall(self.files[name].content.decode()):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
                if path not in found:
                    found.append(path)
        return found[1:]


@cache
def bundled() -> Assets:
    """The files that ship with the package."""
    return Assets(Path(__file__).with_name("static"))


router = APIRouter()


@router.api_route("/static/{fingerprint}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, fingerprint: str, name: str) -> Response:
    assets = bundled()
    asset = assets.files.get(name)
    if asset is None:
        raise HTTPException(404)
    # In a rolling upgrade, a page from one version may ask a server of another. It gets an
    # answer, but one that no cache may keep under that address.
    lifetime = FOREVER if fingerprint == assets.fingerprint else "no-store"
    headers = {"Cache-Control": lifetime, "Vary": "Accept-Encoding"}
    content = asset.content
    if "gzip" in request.headers.get("accept-encoding", ""):
        content = asset.compressed
        headers["Content-Encoding"] = "gzip"
    return Response(content, headers=headers, media_type=asset.media_type)
