"""Commands on a login node, through the OpenSSH client and one shared connection."""

import os
import shlex
import threading
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from app.config.access import Ssh
from workers.clusters.interface import ClusterError
from workers.clusters.shell import COMMAND_SECONDS, Answer, LocalShell, clean_environment

SSH_FAILED = 255
# Start-up files on the other side may print a greeting, and may set defaults that override our Slurm options.
GREETING_ENDS = "reprowatch-output-follows\n"
PREAMBLE = (
    'unset $(env | grep -Eo "^S(BATCH|QUEUE|ACCT|CANCEL|INFO)_[A-Z_]+") NOTHING; '
    f'echo {GREETING_ENDS.strip()}; exec "$@"'
)
OWN_OPTIONS = {"BatchMode": "yes", "ForwardAgent": "no", "ConnectTimeout": "15", "ServerAliveInterval": "15"}


class SshShell:
    def __init__(self, ssh: Ssh) -> None:
        self.ssh, self.connecting = ssh, threading.Lock()
        self.local = LocalShell(clean_environment("SSH_AUTH_SOCK", "KRB5CCNAME"))
        self.folder = Path(mkdtemp(prefix="reprowatch-ssh-"))  # a socket's path must be short
        self.command = ["ssh", "-T", "-F", str(self.folder / "config"), "-S", str(self.folder / "socket")]
        self.command += ["-o", "ControlMaster=auto", "-o", "ControlPersist=120"]
        self.command += ["-p", str(ssh.port)] if ssh.port else []
        self.command += ["-J", ssh.jump_host] if ssh.jump_host else []

    def run(self, words: Sequence[str], stdin: bytes = b"", seconds: float = COMMAND_SECONDS) -> Answer:
        with self.connecting:
            self._write_config()
            if self.ssh.refresh_command and self.local.run([*self.command, "-O", "check", self.ssh.host]).exit_code:
                self._refresh(self.ssh.refresh_command)
        remote = shlex.join(["sh", "-c", PREAMBLE, "sh", *words])
        answer = self.local.run([*self.command, self.ssh.host, remote], stdin, seconds)
        if answer.exit_code == SSH_FAILED or GREETING_ENDS not in answer.output:
            raise ClusterError(f"ssh to {self.ssh.host} failed: {answer.errors.strip()[-400:]}")
        return answer._replace(output=answer.output.partition(GREETING_ENDS)[2])

    def _write_config(self) -> None:
        """Unlike options on the command line, a file applies to the jump host too. /tmp may have been cleaned."""
        if (self.folder / "config").exists():
            return
        options = OWN_OPTIONS | self.ssh.options
        if self.ssh.identity_file:
            options["IdentityFile"] = f'"{self.ssh.identity_file}"'
        lines = [f"{name} {value}" for name, value in options.items()]
        self.folder.mkdir(mode=0o700, exist_ok=True)
        (self.folder / "config").write_text("\n".join([*lines, "Include ~/.ssh/config /etc/ssh/ssh_config\n"]))

    def _refresh(self, command: str) -> None:
        """It gets our whole environment, for its secrets, and what it prints is shown to nobody."""
        if exit_code := LocalShell(os.environ).run(["sh", "-c", command]).exit_code:
            raise ClusterError(f"refresh_command ended with exit code {exit_code}")
