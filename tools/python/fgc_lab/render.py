"""Flat pictures of worlds, with no browser or display."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from .scene import Scene, SceneSource
from .states import States

if TYPE_CHECKING:
    from ._canvas import Canvas, Color

Points = NDArray[np.float64]

DEFAULT_WIDTH = 640
DEFAULT_HEIGHT = 480
_MAX_SIDE = 4096

_WALL, _EDGE, _FLOOR, _GRID = (226, 222, 243), (76, 43, 176), (255, 255, 255), (236, 233, 246)
_INK, _ROCK, _FIXTURE, _MARKER = (28, 24, 51), (160, 154, 186), (185, 174, 232), (11, 154, 104)
_ZONES = {"gates": (8, 145, 178), "bases": _MARKER, "refineries": (217, 119, 6)}
_MOVERS = [(244, 85, 43), (10, 169, 208), (236, 63, 143), (133, 85, 246), (242, 169, 0)]
_TINT = 36  # of 255: how opaque the inside of a zone or a marker is

_ARC_STEP = math.pi / 16  # radians of a rounded corner for each side
_ARROW = np.array([[0.85, 0], [-0.5, 0.5], [-0.2, 0], [-0.5, -0.5]])  # in radii
_AIR = 1.1  # a picture, over what it must hold
# A picture of a mechanism, over the mechanism's size.
_ROOM_FROM_THE_SIDE, _ROOM_FROM_ABOVE = 3, 8
_SMALL_ARENA = 2  # an arena no larger than this many such pictures is shown whole
_GRID_LINES = 12  # about as many cross a picture


def _rounded(outline: ArrayLike, radius: float) -> Points:
    """An anticlockwise outline of one or more points, grown by a radius."""
    corners = np.array(outline, np.float64)
    if radius == 0:
        return corners
    sides = np.roll(corners, -1, axis=0) - corners
    normals = np.arctan2(-sides[:, 0], sides[:, 1])
    arcs = []
    for corner, start, end in zip(corners, np.roll(normals, 1), normals, strict=True):
        turn = math.remainder(end - start, math.tau) if len(sides) > 2 else math.tau / len(sides)
        angles = np.linspace(start, start + turn, 2 + int(abs(turn) / _ARC_STEP))
        arcs.append(corner + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    return np.concatenate(arcs)


_CIRCLE = _rounded([[0, 0]], 1)


def _placed(points: ArrayLike, pose: Points) -> Points:
    """From a body's frame to the arena's. `pose` is a row of `States.kinematics`."""
    cosine, sine = math.cos(pose[4]), math.sin(pose[4])
    placed: Points = np.asarray(points) @ np.array([[cosine, sine], [-sine, cosine]]) + pose[:2]
    return placed


def _shapes(body: dict[str, Any]) -> list[dict[str, Any]]:
    """A plain body's circle or hull is its one shape."""
    hull = body.get("vertices")
    plain = {"outline": hull or [[0, 0]], "radius": 0 if hull else body["radius"], "solid": True}
    return body.get("shapes") or [plain]


class Renderer:
    """Draws worlds of a scene as [height, width, 3] arrays of uint8. It needs Pillow."""

    def __init__(
        self, scene: SceneSource, width: int = DEFAULT_WIDTH, height: int = DEFAULT_HEIGHT
    ) -> None:
        from ._canvas import parse_color

        self.scene = Scene.of(scene)
        self._size = (
            arguments.integer("width", width, 16, _MAX_SIDE),
            arguments.integer("height", height, 16, _MAX_SIDE),
        )
        bodies = self.scene.resolved["bodies"]
        #: Of each body: the rings to fill, each with its colour and whether it only marks a place.
        self._figures = [
            [
                (
                    _rounded(shape["outline"], shape["radius"]),
                    parse_color(shape.get("color") or body["visual"].get("color"), color),
                    self._is_marker(body, shape),
                )
                for shape in _shapes(body)
            ]
            for body, color in zip(bodies, self._colors(), strict=True)
        ]
        self._follow, self._centre, self._view = self._shot()

    def _colors(self) -> Iterator["Color"]:
        """Whatever is driven or linked takes the next hue."""
        resolved = self.scene.resolved
        parents = {joint["parent_index"] for joint in resolved["joints"]}
        hues = 0
        for index, body in enumerate(resolved["bodies"]):
            if body["fixed"] or "path" in body:
                yield _FIXTURE if body["solid"] else _MARKER
            elif body["controlled"] or body["jointed"] or index in parents:
                yield _MOVERS[hues % len(_MOVERS)]
                hues += 1
            else:
                yield _ROCK

    @staticmethod
    def _is_marker(body: dict[str, Any], shape: dict[str, Any]) -> bool:
        if "look" in body["visual"]:
            return body["visual"]["look"] in ("marker", "paint")
        return (body["fixed"] or "path" in body) and not (body["solid"] and shape["solid"])

    def _shot(self) -> tuple[int | None, Points, Points]:
        """The body that the picture travels with, and the picture's first centre and its size."""
        resolved = self.scene.resolved
        bodies, boundary = resolved["bodies"], np.array(resolved["boundary"])
        follow, centre = None, (boundary.min(0) + boundary.max(0)) / 2
        view = _AIR * np.ptp(boundary, axis=0)
        linked = [joint["body"] for joint in self.scene.joints]
        if linked:
            places = np.array([bodies[body]["position"] for body in linked])
            reach = max(bodies[body]["bounding_radius"] for body in linked)
            times = _ROOM_FROM_THE_SIDE if resolved["environment"]["flight"] else _ROOM_FROM_ABOVE
            room = np.full(2, times * (np.ptp(places, axis=0).max() + reach))
            if view.max() > _SMALL_ARENA * room[0]:
                follow, centre, view = linked[0], places.mean(0), room
        camera = resolved.get("presentation", {}).get("camera", {})
        names = [body.get("name") for body in bodies]
        if "follow" in camera and camera["follow"] in names:
            follow = names.index(camera["follow"])
            centre = bodies[follow]["position"]
        elif "center" in camera:
            follow = None
        return follow, np.array(camera.get("center", centre)), np.array(camera.get("size", view))

    def draw(self, states: States, world: int = 0) -> NDArray[np.uint8]:
        """One world of `states`, such as an engine's or a recording's."""
        from ._canvas import Canvas

        if states.scene.identity != self.scene.identity:
            raise ValueError("These states belong to another scene.")
        state = states[arguments.index("world", world, len(states))]
        poses = state.kinematics[0].astype(np.float64)
        canvas = Canvas(self._size, self._centre + self._travel(poses), self._view, _WALL)
        self._draw_arena(canvas)
        self._draw_zones(canvas, state)
        self._draw_tethers(canvas, state, poses)
        self._draw_bodies(canvas, state, poses)
        canvas.caption(self._caption(state), _INK)
        return canvas.finish()

    def _travel(self, poses: Points) -> Points:
        """From the side, the ground stays put until the body would leave the picture."""
        if self._follow is None:
            return np.zeros(2)
        resolved = self.scene.resolved
        travel: Points = poses[self._follow, :2] - resolved["bodies"][self._follow]["position"]
        if resolved["environment"]["flight"]:
            travel[1] -= np.clip(travel[1], -self._view[1] / 3, self._view[1] / 3)
        return travel

    def _draw_arena(self, canvas: "Canvas") -> None:
        resolved = self.scene.resolved
        canvas.fill(resolved["boundary"], _FLOOR)
        # Without a grid, a picture that travels would seem to stand still.
        spacing = 2.0 ** round(math.log2((canvas.high - canvas.low).max() / _GRID_LINES))
        first, (right, top) = np.floor(canvas.low / spacing) * spacing, canvas.high
        for x in np.arange(first[0], right, spacing):
            canvas.line([[x, first[1]], [x, top]], _GRID, 1)
        for y in np.arange(first[1], top, spacing):
            canvas.line([[first[0], y], [right, y]], _GRID, 1)
        for hole in resolved["holes"]:
            canvas.fill(hole, _WALL)
        for ring in [resolved["boundary"], *resolved["holes"]]:
            canvas.outline(ring, _EDGE)

    def _draw_zones(self, canvas: "Canvas", state: States) -> None:
        resolved = self.scene.resolved
        passed = state.part("gates")["gates"][0].tolist()
        for kind, color in _ZONES.items():
            for index, zone in enumerate(resolved[kind]):
                ring = zone["position"] + zone["radius"] * _CIRCLE
                is_due = kind != "gates" or index in (n % len(resolved[kind]) for n in passed)
                canvas.fill(ring, (*color, _TINT if is_due else _TINT // 4))
                canvas.outline(ring, (*color, 255 if is_due else 2 * _TINT), 1)
        slots = state.part("pickups")
        for index, pickup in enumerate(resolved["pickups"]):
            if slots["cooldown"][0, index] == 0:
                place = (slots["x"][0, index], slots["y"][0, index])
                canvas.fill(place + pickup["radius"] * _CIRCLE, _MARKER)

    def _draw_tethers(self, canvas: "Canvas", state: States, poses: Points) -> None:
        targets = state.part("tethers")["target"][0].tolist()
        for tether, target in zip(self.scene.resolved["tethers"], targets, strict=True):
            # A detached tether's target is -1, and one that is tied to the world has -2.
            if target != -1:
                start = _placed(tether["anchor_a"], poses[tether["a"]])
                end = tether["anchor_b"]
                canvas.line([start, _placed(end, poses[target]) if target >= 0 else end], _INK, 1)

    def _draw_bodies(self, canvas: "Canvas", state: States, poses: Points) -> None:
        resolved = self.scene.resolved
        bodies = resolved["bodies"]
        inactive = state.part("bodies")["flags"][0] & self.scene.row["flags"]["inactive"]
        for index in sorted(range(len(bodies)), key=lambda each: not self._figures[each][0][2]):
            body, pose = bodies[index], poses[index]
            if inactive[index] or body["visual"].get("look") == "hidden":
                continue
            for ring, color, is_marker in self._figures[index]:
                canvas.fill(_placed(ring, pose), (*color, _TINT) if is_marker else color)
                canvas.outline(_placed(ring, pose), color if is_marker else _INK, 1)
            if body["controlled"] and not (body.get("shapes") or body.get("vertices")):
                canvas.fill(_placed(body["radius"] * _ARROW, pose), _FLOOR)
        for joint in resolved["joints"]:
            if joint["kind"] == "hinge":
                pivot = _placed(joint["anchor"], poses[joint["body_index"]])
                canvas.fill(pivot + 2 * canvas.pixel * _CIRCLE, _INK)
        for mark in self.scene.marks:
            point, body = mark["point"], mark["body"]
            place = _placed(point, poses[body]) if body >= 0 else point
            canvas.outline(place + 4 * canvas.pixel * _CIRCLE, _MARKER)

    def _caption(self, state: States) -> str:
        parts = [f"{state.ticks[0] * self.scene.resolved['physics']['dt']:.1f} s"]
        parts += [f"{name} {count[0]}" for name, count in state.counters.items() if count[0]]
        if state.dead[0]:
            parts.append(state.failures[0] or "dead")
        elif state.goal_met[0]:
            parts.append("goal met")
        return "    ".join(parts)
