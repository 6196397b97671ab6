#!/usr/bin/python3
"""Drives another process's window with real keys and clicks, and reads it as a screen reader does.

Tests in Python import it. For the others it is a program: `window.py PID` reads a request from each line of its input,
as a JSON list of a method of Window and its arguments, and answers each with a line of JSON. Its status is 1 if one of
them has failed.
"""
import json
import os
import subprocess
import sys
import time
from collections import namedtuple

PATIENCE = 30

Node = namedtuple("Node", "name role isFocusable hasFocus x y")


def wait(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


class Window:
    def __init__(self, pid, user=None):
        """`user` is the id of the window's owner, if that is not the caller, who must then be root."""
        self.pid, self.user = pid, user

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], stdin=subprocess.DEVNULL, check=True)

    def press(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 20, "--", text.replace("\n", "\r"))

    def await_focus(self, pid=None):
        """The active window will not do: it can be stale, since a new process gets the window ids of the last one."""
        command = ["xdotool", "getwindowfocus", "getwindowpid"]
        wanted = f"{pid or self.pid}\n"
        wait(lambda: subprocess.run(command, capture_output=True, text=True).stdout == wanted, "the window")

    def nodes(self):
        """All that is on screen, or nothing if a widget went while it was read."""
        # It connects only now, and stays: GTK logs a critical for each button that has just gone when a reader connects.
        os.environ.pop("NO_AT_BRIDGE", None)
        import pyatspi

        def walk(parent):
            parent.clearCache()
            for node in parent:
                state = node and node.getState()
                if state and state.contains(pyatspi.STATE_SHOWING) and (role := node.getRoleName()) != "link":
                    box = node.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
                    focus = state.contains(pyatspi.STATE_FOCUSABLE), state.contains(pyatspi.STATE_FOCUSED)
                    yield Node(node.name, role, *focus, box.x + box.width // 2, box.y + box.height // 2)
                    yield from walk(node)

        # An application shows its widgets only to its own user.
        caller = os.geteuid()
        os.seteuid(self.user or caller)
        try:
            desktop = pyatspi.Registry.getDesktop(0)
            return list(walk(next(app for app in desktop if app and app.get_process_id() == self.pid)))
        except Exception:
            return []
        finally:
            os.seteuid(caller)

    def wait(self, condition, what):
        try:
            wait(condition, what)
        except AssertionError as error:
            raise AssertionError(f"{error}; on screen: {[node.name for node in self.nodes() if node.name]}") from None

    def see(self, text):
        self.wait(lambda: any(text in node.name for node in self.nodes()), text)

    def click(self, name):
        """Clicks the control of this name, once it has come to rest."""
        places = [None]

        def has_settled():
            nodes = self.nodes()
            found = [(node.x, node.y) for node in nodes if node.name == name and node.role != "label"]
            # The outcome of a save can bring or remove the bar above the rows, which moves them all.
            is_saving = any(node.name == "Saving…" for node in nodes)
            places.append(found[-1] if found and not is_saving else None)
            return places[-1] and places[-1] == places[-2]

        self.wait(has_settled, name)
        self.xdotool("mousemove", *places[-1], "click", 1)

    def has_focus(self, name):
        return any(node.name == name and node.hasFocus for node in self.nodes())

    def pick(self, name, *keys):
        """Chooses from a drop-down list with these keys. GTK does not tell when one has the focus."""
        self.click(name)
        self.wait(lambda: any(node.role == "menu" for node in self.nodes()), f"the choices of {name}")
        self.press(*keys, "Return")

    def await_row(self, title):
        self.wait(lambda: self.has_focus(title), f"the focus on {title}")

    def tab_to(self, name):
        for _ in range(30):
            if self.has_focus(name):
                return
            self.press("Tab")
        raise AssertionError(f"Tab does not lead to {name}")

    def find(self, words, title):
        """Searches, and goes to the best result, which must be the row of this title."""
        self.press("ctrl+f")
        self.type(words)
        self.see(title)
        self.press("Return")
        self.await_row(title)

    def retype(self, text):
        self.press("ctrl+a")
        self.type(text + "\n")


def serve(window):
    status = 0
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            reply = {"nodes": [node._asdict() for node in getattr(window, method)(*arguments) or []]}
        except (AssertionError, subprocess.CalledProcessError) as error:
            reply, status = {"failure": str(error)}, 1
        print(json.dumps(reply), flush=True)
    return status


if __name__ == "__main__":
    sys.exit(serve(Window(int(sys.argv[1]))))
