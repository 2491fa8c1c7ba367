"""A visitor who speaks Streamlit's own protocol, as a hundred browsers would not fit beside it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.serving import Server

PATIENCE_SECONDS = 90


@dataclass
class Log:
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    cpu_seconds: list[tuple[float, float]] = field(default_factory=list)
    """Pairs of a moment and the CPU time that the server's main process had used by then."""

    async def watch_memory(self, server: Server) -> None:
        """Of the server and its workers, until cancelled. It notes the CPU time too."""
        process = psutil.Process(server.pid)
        while True:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                self.megabytes.append(sum(each.memory_info().rss for each in family) / 1e6)
                self.cpu_seconds.append((time.monotonic(), sum(process.cpu_times()[:2])))
            await asyncio.sleep(0.1)

    def cores_in_thirds(self) -> list[float]:
        """The share of one core that the server used in each third of the time."""
        moments, used = np.array(self.cpu_seconds).T
        edges = np.linspace(moments[0], moments[-1], 4)
        return (np.diff(np.interp(edges, moments, used)) / np.diff(edges)).round(3).tolist()

    def percentile(self, percent: int, *actions: str) -> float:
        waits = np.concatenate([self.waits[action] for action in actions or self.waits])
        return 1000 * float(np.percentile(waits, percent))


@dataclass
class Visitor:
    """`widgets` has those of the last run by label, and `alarm` the server's call to run again."""

    socket: ClientConnection
    log: Log
    page: str = ""
    page_hash: str = ""
    query: str = ""
    widgets: dict[str, Any] = field(default_factory=dict)
    fragments: dict[str, str] = field(default_factory=dict)
    seen: dict[str, ForwardMsg] = field(default_factory=dict)
    alarm: tuple[float, str] | None = None

    async def run(self, action: str, *changes: WidgetState, fragment: str = "") -> None:
        """Ask for a run of the script as a browser does, and wait until it has finished."""
        fragment = self.fragments[changes[0].id] if changes else fragment
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string, state.fragment_id = self.page, self.query, fragment
        state.page_script_hash = self.page_hash
        state.cached_message_hashes.extend(self.seen)
        state.widget_states.widgets.extend(changes)
        start, self.widgets, self.alarm = time.perf_counter(), {}, None
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._take_in(await self.socket.recv()):
                pass
        self.log.waits[action].append(time.perf_counter() - start)

    async def go(self, action: str, page: str, query: str | None = None) -> None:
        self.page, self.page_hash, self.query = page, "", self.query if query is None else query
        await self.run(action)

    async def press(self, action: str, label: str) -> None:
        await self.run(action, WidgetState(id=self.widgets[label].id, trigger_value=True))

    async def choose(self, action: str, label: str, values: list[str]) -> None:
        change = WidgetState(id=self.widgets[label].id)
        change.string_array_value.data.extend(values)
        await self.run(action, change)

    async def wait(self, seconds: float) -> None:
        """Do nothing but follow the room, when the server says that it has changed."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            if self.alarm and self.alarm[0] <= now:
                await self.run("follow the room", fragment=self.alarm[1])
                continue
            with suppress(TimeoutError):
                until = min(end, self.alarm[0]) if self.alarm else end
                self._take_in(await asyncio.wait_for(self.socket.recv(), until - now))

    def _take_in(self, received: Any) -> bool:
        """True at the end of a run."""
        message = ForwardMsg.FromString(received)
        if message.metadata.cacheable:
            self.seen[message.hash] = message
        delta = self.seen.get(message.ref_hash, message).delta
        element = delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception":
            self.log.errors.append(element.exception.message)
        elif message.HasField("page_not_found") or element.alert.format == element.alert.WARNING:
            self.log.errors.append(element.alert.body or "Page not found.")
        elif kind in ("multiselect", "button", "button_group"):
            widget = getattr(element, kind)
            self.widgets[widget.label] = widget
            self.fragments[widget.id] = delta.fragment_id
        elif message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        elif message.HasField("new_session"):
            self.alarm = None  # A browser drops its timers when a run starts.
        elif message.HasField("auto_rerun") and not self.alarm:
            timer = message.auto_rerun
            self.alarm = time.monotonic() + timer.interval, timer.fragment_id
        is_finished = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return message.HasField("script_finished") and is_finished


@asynccontextmanager
async def visiting(server: Server, log: Log) -> AsyncIterator[Visitor]:
    address = f"{server.address.replace('http', 'ws')}/_stcore/stream"
    options: dict[str, Any] = {"max_size": None, "open_timeout": 120, "ping_interval": None}
    protocols = [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, proxy=None, **options) as socket:
        yield Visitor(socket, log)
