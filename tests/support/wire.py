"""A journal and a link with no app around them, on a serial port inside this process."""

from pocketdice.link.server import Link
from pocketdice_host.sim.board import SimSerial
from tests.support.entries import open_journal


class Rig:
    """Both the link's board and the host's open port. `spoil` may alter what the host reads."""

    name = "rig"

    def __init__(self, files, token=b"log-id-1", commands=None):
        self.files, self.token, self.commands = files, token, commands or {}
        self.spoil = lambda data: data
        self.sent = bytearray()
        self.received = 0
        self.power_on()

    def power_on(self):
        self.seconds = 10
        self.serial = SimSerial()
        self.journal = open_journal(self.files, self.token, lambda: self.seconds)
        self.link = Link(self, self.journal, self.commands)

    def tidy(self):
        pass

    def rush(self, on):
        pass

    def run(self):
        while self.journal.step() or self.link.step():
            pass

    def write(self, data):
        self.sent += data
        self.serial.incoming += data

    def read(self, size):
        self.run()
        data = bytes(self.serial.outgoing[:size])
        del self.serial.outgoing[:size]
        self.received += len(data)
        return self.spoil(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass
