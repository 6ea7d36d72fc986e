"""An event's results as files, and as a cross-table."""

import io
from collections import defaultdict

from defusedcsv import csv

from kingme import pdn
from kingme.rooms.clubs.club import Club
from kingme.rooms.clubs.event import POINTS, Fixture
from kingme.rooms.clubs.standings import TIE_BREAKS, standings
from kingme.rooms.room import Room
from kingme.rules import Board

_RULINGS = {"forfeit": "Decided by forfeit.", "organiser": "Decided by the organiser."}


def standings_csv(club: Club) -> bytes:
    """With the mark by which spreadsheets know UTF-8, and no cell that they would run."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["Place", "Name", "Points", "Played", *TIE_BREAKS[club.event.terms.format]])
    for row in standings(club):
        figures = (f"{each:g}" for each in (row.points, row.played, *row.tie_breaks))
        writer.writerow([row.place, row.member.name, *figures])
    return file.getvalue().encode("utf-8-sig")


def game_pdn(club: Club, game: Fixture, room: Room | None) -> str:
    """The game with the result that counts. A game that never had a room has no moves."""
    board = Board(size=club.event.terms.size)
    board.push_all(room.game.moves if room and room.game else ())
    tags = {
        "Event": club.name,
        "Date": club.event.date.replace("-", "."),
        "Round": str(game.round),
        "Black": club.by_id[game.black].name,
        "White": club.by_id[game.white].name,
        "Result": game.result if game.result in POINTS else "*",
    }
    comment = _RULINGS[game.ruling] if game.ruling else ""
    if game.result is not None and game.result not in POINTS:
        comment = "This game did not count."
    return pdn.format_record(pdn.Record(board, tags, comment=comment)) + "\n"


def cross_table(club: Club) -> tuple[list[str], dict[int, list[str]]]:
    """The columns' headings, and each member's cells. Members are numbered in order of place.

    A round robin has a column for each opponent, and a Swiss one for each round, where "1 v 4"
    is a win against number 4. An arena has one for each of a member's games.
    """
    event = club.event
    numbers = {row.member.id: number for number, row in enumerate(standings(club), 1)}
    cells: defaultdict[int, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for game in event.games:
        points = POINTS.get(game.result) if game.result else None
        for side, player in enumerate(game.players):
            opponent = numbers.get(game.players[1 - side], 0)
            score = spell_points(points[side]) if points else "-" if game.result else "…"
            if event.terms.format == "round_robin":
                cells[player][opponent].append(score)
            else:
                column = game.round if event.terms.format == "swiss" else len(cells[player]) + 1
                cells[player][column].append(f"{score}\u00a0v\u00a0{opponent or '?'}")
    for bye in event.byes if event.terms.format == "swiss" else ():
        cells[bye.member][bye.round].append("bye")
    widest = max((max(row) for row in cells.values()), default=0)
    columns = range(1, 1 + (len(numbers) if event.terms.format == "round_robin" else widest))
    rows = {member: [", ".join(cells[member][each]) for each in columns] for member in numbers}
    return [str(column) for column in columns], rows


def spell_points(points: float) -> str:
    """As score sheets have it: 2½."""
    whole, part = divmod(points, 1)
    return f"{whole:.0f}½".removeprefix("0") if part == 0.5 else f"{points:g}"
