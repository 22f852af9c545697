"""Unpacks the source files of a student's zip, and nothing that could do harm.

Usage: unpack_zip.py ZIP FOLDER FILE_LIMIT_BYTES ENTRY_LIMIT

Each line that it prints is a note for the student. The exit status is 0 if FOLDER was filled,
REFUSED if the zip is at fault, and anything else if the machine is.
"""

from __future__ import annotations

import errno
import os
import stat
import sys
import zipfile

REFUSED = 10
ZIP_LIMIT_BYTES = 256 << 20
UNPACKED_LIMIT_BYTES = 64 << 20
NOTE_LIMIT = 5
# A name in the zip causes these. Any other error in writing is the machine's.
BAD_NAME = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ)


class Refusal(Exception):
    """The zip is damaged, or past a limit."""


def tell(note: str) -> None:
    sys.stdout.buffer.write(note.replace("\n", " ").encode("utf-8", "replace") + b"\n")


def why_skipped(entry: zipfile.ZipInfo, parts: list[str]) -> str | None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "is a link, and was not followed"
    if ".." in parts:
        return "lies outside the submission, and was not unpacked"
    return None


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, limit_bytes: int) -> bytes:
    if entry.flag_bits & 1:
        raise Refusal("it needs a password")
    try:
        with archive.open(entry) as contents:
            return contents.read(limit_bytes + 1)  # One byte more, and the check refuses it.
    except Exception as error:  # Each method of compression has errors of its own.
        if isinstance(error, OSError) and error.errno == errno.EIO:
            raise
        raise Refusal(f"{entry.filename[:200]} in it cannot be unpacked") from error


def write_entry(folder: str, parts: list[str], contents: bytes) -> None:
    path = os.path.join(os.fsencode(folder), "/".join(parts).encode("utf-8", "replace"))
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(contents)
    except OSError as error:
        if error.errno not in BAD_NAME:
            raise


def unpack(archive: zipfile.ZipFile, folder: str, file_limit_bytes: int) -> None:
    unpacked_bytes = 0
    notes = []
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")  # As some programs on Windows write them.
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.endswith("/") or not parts or len(parts) > 32:
            continue
        reason = why_skipped(entry, parts)
        if reason:
            notes.append(f"{name[:200]} {reason}.")
        elif ".c" in parts[-1].lower() and not any(part.startswith(".") for part in parts):
            contents = read_entry(archive, entry, file_limit_bytes)
            unpacked_bytes += len(contents)
            if unpacked_bytes > UNPACKED_LIMIT_BYTES:
                raise Refusal(f"it holds more than {UNPACKED_LIMIT_BYTES >> 20} MiB of source")
            write_entry(folder, parts, contents)
    for note in notes[:NOTE_LIMIT]:
        tell(note)


def open_and_unpack(path: str, folder: str, file_limit_bytes: int, entry_limit: int) -> None:
    if not os.path.isfile(path):
        raise OSError(errno.ENOENT, "it is no file")
    with open(path, "rb") as file:
        if os.fstat(file.fileno()).st_size > ZIP_LIMIT_BYTES:
            raise Refusal(f"it is larger than {ZIP_LIMIT_BYTES >> 20} MiB")
        try:
            archive = zipfile.ZipFile(file)
        except Exception as error:  # A damaged directory raises nearly anything.
            raise Refusal("it is damaged, or no zip at all") from error
        if len(archive.infolist()) > entry_limit:
            raise Refusal(f"it holds more than {entry_limit} files")
        unpack(archive, folder, file_limit_bytes)


def main(arguments: list[str]) -> int:
    try:
        open_and_unpack(arguments[0], arguments[1], int(arguments[2]), int(arguments[3]))
    except Refusal as refusal:
        tell(f"The zip was refused: {refusal}.")
        return REFUSED
    except OSError as error:
        print(error.strerror, end="")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
