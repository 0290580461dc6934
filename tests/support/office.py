"""LibreOffice, which recalculates workbooks and saves files in the formats that no library writes."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass
class LibreOffice:
    profile: Path

    def convert(self, path, suffix, folder):
        """Saves the file in that format into that folder, and returns the new file."""
        self.convert_all([path], suffix, folder)
        return folder / f"{path.stem}.{suffix}"

    def convert_all(self, paths, suffix, folder):
        profile = f"-env:UserInstallation={self.profile.as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, *paths]
        subprocess.run(command, check=True, capture_output=True)
