"""A machine on which Knobs has a window."""
import os
import re
import subprocess

from machine import Machine
from window import Window

# What the accessibility bridge logs in any GTK 3 program if a button or a field goes just as a screen reader connects.
BRIDGE_FAULT = re.compile(r"(\n.*Atk-CRITICAL.*atk_state_set_contains_state.*\n)+(\n.*CRITICAL.*g_object_unref.*\n)?")


class Session(Machine):
    def open(self, *arguments):
        self.launch(os.environ["KNOBS"], *arguments)

    def launch(self, *command, user=None):
        """The test fails if the window ever logs anything."""
        self.process = self.start(*command, NO_AT_BRIDGE="0")
        self.addCleanup(self.expect_silence, self.process)
        self.window = Window(self.process.pid, user)
        self.window.await_focus()

    def start_display(self):
        """A second one, without a window manager."""
        ends = os.pipe()
        server = subprocess.Popen(["Xvfb", "-displayfd", str(ends[1]), "-noreset"], pass_fds=ends[1:], stderr=subprocess.DEVNULL)
        self.addCleanup(lambda: (server.terminate(), server.wait()))
        os.close(ends[1])
        with open(ends[0]) as numbers:
            return ":" + numbers.readline().strip()

    def expect_silence(self, process):
        process.kill()
        self.assertEqual(BRIDGE_FAULT.sub("", process.communicate(timeout=30)[1]), "")

    def close(self):
        self.window.press("ctrl+w")
        self.assertEqual(self.process.wait(30), 0)
