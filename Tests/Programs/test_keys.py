"""A key means what it means to its program, under whichever name it stands."""
import json

from machine import Machine


class Keys(Machine):
    def set(self, *arguments):
        done = self.knobs("set", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def test_the_top_of_the_file_and_its_main_section_are_one(self):
        for text, key in [("[main]\nfont=a\n", "font"), ("font=a\n", "main.font")]:
            file = self.write("foot.ini", text)
            self.set("-f", file, key, "b")
            self.assertEqual(file.read_text(), text.replace("=a", "=b"))

    def test_a_former_name_of_a_keyword_is_the_same_key(self):
        file = self.write(".ssh/config", "ChallengeResponseAuthentication yes\n")
        self.assertEqual(self.set("-p", "ssh", "KbdInteractiveAuthentication", "no"), "")
        self.assertEqual(file.read_text(), "ChallengeResponseAuthentication no\n")
        self.assertIn("kbdinteractiveauthentication no\n", self.call("ssh", "-T", "-G", "-F", file, "a").stdout)

    def test_btop_reads_a_text_with_blanks(self):
        """It writes what it has read into a file that lacks its heading."""
        values = {"shown_boxes": "cpu mem", "custom_cpu_name": "a # b", "clock_format": "", "vim_keys": "true"}
        for key, value in values.items():
            self.set("-p", "btop", key, value)
        self.call("script", "-qec", "stty rows 40 cols 120; timeout --foreground -s INT 2 btop", "/dev/null", TERM="xterm")
        lines = (self.home / ".config/btop/btop.conf").read_text().splitlines()
        read = {'shown_boxes = "cpu mem"', 'custom_cpu_name = "a # b"', 'clock_format = ""', "vim_keys = True"}
        self.assertLessEqual(read, set(lines))
        self.assertEqual(self.knobs("check", "-p", "btop").stdout, "")

    def test_a_value_that_just_misses_draws_a_warning(self):
        self.assertIn("did you mean true?", self.set("-p", "git", "commit.gpgSign", "ture", "--no-check"))
        self.assertEqual(self.set("-p", "git", "commit.gpgSign", "yes"), "")

    def test_plain_words_find_the_setting_first(self):
        for words, key in [("ssh key", "IdentityFile"), ("foot transparency", "colors.alpha"), ("foot font size", "font"),
                           ("tmux scrollback", "history-limit"), ("git rebase on pull please", "pull.rebase")]:
            self.assertEqual(json.loads(self.knobs("search", "--json", words).stdout)[0]["key"], key)

    def test_a_misspelt_key_in_a_repeated_section_is_found(self):
        file = self.write("a.network", "[Route]\nMetric=1\n[Route]\nMetrc=2\n")
        self.assertEqual(self.knobs("check", "-f", file).stdout.count("did you mean Metric?"), 1)
