"""The config files that the programs ship are correct, so any error or warning about them is false."""
import gzip
import os

from machine import ROOT, Machine

# Patterns for the files of each profile. git, mako and btop ship none.
SHIPPED = {
    "dunst": "etc/xdg/dunst/dunstrc",
    "foot": "etc/xdg/foot/foot.ini",
    "i3": "etc/i3/config*",
    "journald": "etc/systemd/journald.conf",
    "kitty": "usr/share/doc/kitty/examples/kitty.conf",
    "logind": "etc/systemd/logind.conf",
    "mpv": "usr/share/doc/mpv/mpv.conf.gz",
    "nano": "etc/nanorc",
    "networkd": "usr/lib/systemd/network/*.network",
    "networkmanager": "etc/NetworkManager/NetworkManager.conf",
    "nginx": "etc/nginx/nginx.conf",
    "postgresql": "usr/share/postgresql/*/postgresql.conf.sample",
    "samba": "usr/share/samba/smb.conf",
    "ssh": "etc/ssh/ssh_config",
    "sshd": "usr/share/openssh/sshd_config",
    "sway": "etc/sway/config",
    "systemd": "usr/lib/systemd/system/systemd-tmpfiles-clean.*",
    "tmux": "usr/share/doc/tmux/example_tmux.conf",
    "waybar": "etc/xdg/waybar/config.jsonc",
}


class ShippedFiles(Machine):
    def findings(self, program, file):
        """What `check` prints about a copy of the file, but for the lines that it has left out."""
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        copy = self.write(f"{program}/{file.name.removesuffix('.gz')}", data.decode())
        # sway does not run as root. In a user namespace of its own, root is nobody.
        done = self.call("unshare", "--user", os.environ["KNOBS"], "check", "-p", program, "-f", copy)
        return [line for line in (done.stdout + done.stderr).splitlines() if "left out, since" not in line]

    def test_they_draw_no_error_and_no_warning(self):
        for program, pattern in SHIPPED.items():
            with self.subTest(program):
                files = sorted(ROOT.glob(pattern))
                self.assertTrue(files, f"no file matches {pattern}")
                self.assertEqual([line for file in files for line in self.findings(program, file)], [])
