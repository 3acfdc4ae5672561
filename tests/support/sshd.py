"""A throw-away OpenSSH server on loopback, which admits only certificates and serves as its own jump host."""

import getpass
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.programs import free_port, listening, wait_for


class Sshd:
    def __init__(self, program, folder, variables):
        self.program, self.folder, self.port = program("sshd", "openssh-server"), Path(folder), free_port()
        self.folder.mkdir()
        for key in ("host", "authority", "service"):
            keygen = program("ssh-keygen", "openssh-client")
            subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-f", self.folder / key], check=True)
        names = f"[127.0.0.1]:{self.port},[localhost]:{self.port}"
        (self.folder / "known_hosts").write_text(f"{names} {(self.folder / 'host.pub').read_text()}")
        settings = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": self.folder / "host",
            "TrustedUserCAKeys": self.folder / "authority.pub",
            "AuthorizedKeysFile": "none",
            "PasswordAuthentication": "no",
            "PermitOpen": f"127.0.0.1:{self.port}",
            "PidFile": "none",
            "StrictModes": "no",
            "SetEnv": " ".join(f'"{name}={value}"' for name, value in variables.items()),
        }
        (self.folder / "sshd_config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))

    def __enter__(self):
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [self.program, "-D", "-f", self.folder / "sshd_config", "-E", self.folder / "log"]
        )
        wait_for(lambda: listening(self.port), "sshd")
        return self

    def __exit__(self, *_):
        self.drop_connections()
        self.process.kill()
        self.process.wait()

    def drop_connections(self):
        connections = psutil.Process(self.process.pid).children()
        for connection in connections:
            with suppress(psutil.NoSuchProcess):
                connection.terminate()
        psutil.wait_procs(connections, timeout=5)

    def keys(self):
        """For a system's table. Without its refresh_command there is no certificate, and no way in."""
        sign = (
            f"ssh-keygen -q -s {self.folder}/authority -I test -n {getpass.getuser()} -V -1m:+1m {self.folder}/service"
        )
        return (
            f'access = "ssh"\nssh.host = "127.0.0.1"\nssh.port = {self.port}\n'
            f'ssh.jump_host = "localhost:{self.port}"\nssh.identity_file = "{self.folder}/service"\n'
            f'ssh.options = {{ UserKnownHostsFile = "{self.folder}/known_hosts" }}\n'
            f'ssh.refresh_command = "{sign} && echo >>{self.folder}/refreshes"\n'
        )
