"""The home page, the page for games on one device, and the web app's manifest."""

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from kingme.web.pages import static_url

router = APIRouter()


@router.get("/manifest.webmanifest")
async def manifest() -> JSONResponse:
    icons = [
        {
            "src": static_url(f"art/icon-{pixels}.png"),
            "sizes": f"{pixels}x{pixels}",
            "type": "image/png",
            "purpose": purpose,
        }
        for pixels in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": "KingMe",
        "description": "Play and learn checkers.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#fbefd9",
        "theme_color": "#fbefd9",
        "icons": icons,
    }
    return JSONResponse(description, media_type="application/manifest+json")
