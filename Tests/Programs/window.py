"""Drives the window with real keys, and reads it as a screen reader does."""
import os
import re

os.environ.pop("NO_AT_BRIDGE", None)

import pyatspi

from machine import Machine

# What the accessibility bridge logs in any GTK 3 program if a button or a field goes just as a screen reader connects.
BRIDGE_FAULT = re.compile(r"(\n.*Atk-CRITICAL.*atk_state_set_contains_state.*\n)+(\n.*CRITICAL.*g_object_unref.*\n)?")


class Window(Machine):
    window = None

    def open(self, *arguments):
        self.launch(os.environ["KNOBS"], *arguments)

    def launch(self, *command):
        """The test fails if the window ever logs anything."""
        self.window = self.start(*command)
        self.addCleanup(self.expect_silence, self.window)
        self.await_window()

    def await_window(self):
        focus = ["xdotool", "getwindowfocus", "getwindowpid"]
        self.wait(lambda: self.call(*focus).stdout.strip() == str(self.window.pid), "the window")

    def expect_silence(self, window):
        window.kill()
        self.assertEqual(BRIDGE_FAULT.sub("", window.communicate(timeout=30)[1]), "")

    def open_program(self, program):
        self.open("-p", program)
        self.see("Manual:")

    def close(self):
        self.press("ctrl+w")
        self.assertEqual(self.window.wait(30), 0)

    def press(self, *keys):
        self.call("xdotool", "key", "--delay", "80", *keys)

    def type(self, text):
        self.call("xdotool", "type", "--delay", "40", text.replace("\n", "\r"))

    def widgets(self):
        """All that is on screen, as a screen reader has it."""
        def walk(node):
            node.clearCache()
            for child in node:
                if child and child.getState().contains(pyatspi.STATE_SHOWING):
                    yield child
                    yield from walk(child)

        try:
            desktop = pyatspi.Registry.getDesktop(0)
            return list(walk(next(app for app in desktop if app and app.get_process_id() == self.window.pid)))
        except Exception:  # A widget went while it was read.
            return []

    def nodes(self):
        try:
            return [
                (node.name, node.getRoleName(), node.getState().contains(pyatspi.STATE_FOCUSED))
                for node in self.widgets()
            ]
        except Exception:
            return []

    def click(self, name):
        """Clicks the control of this name, once it has come to rest."""
        places = [None]

        def has_settled():
            try:
                found = [node for node in self.widgets() if node.name == name and node.getRoleName() != "label"]
                box = found[-1].queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
            except Exception:
                return False
            places.append((box.x + box.width // 2, box.y + box.height // 2))
            return places[-1] == places[-2]

        self.wait(has_settled, name)
        self.call("xdotool", "mousemove", *places[-1], "click", "1")

    def see(self, text):
        self.wait(lambda: any(text in name for name, _, _ in self.nodes()), text)

    def wait(self, condition, what="the condition"):
        try:
            return super().wait(condition, what)
        except AssertionError as error:
            if self.window and self.window.poll() is not None:
                error = f"{error}; knobs has ended with {self.window.returncode}"
            raise AssertionError(f"{error}; on screen: {[node for node in self.nodes() if node[0]]}") from None

    def has_focus(self, wanted):
        return any(name == wanted and is_focused for name, _, is_focused in self.nodes())

    def tab_to(self, name):
        for _ in range(30):
            if self.has_focus(name):
                return
            self.press("Tab")
        self.fail(f"Tab does not lead to {name}")

    def find(self, words, title):
        """The best result must be the row of this title."""
        self.press("ctrl+f")
        self.type(words)
        self.see(title)
        self.press("Return")
        self.wait(lambda: self.has_focus(title), f"{title} as the first result for {words}")

    def set(self, words, title, value):
        self.find(words, title)
        self.press("ctrl+a")
        self.type(value + "\n")
