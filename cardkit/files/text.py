"""Text from a file's bytes, whichever editor or spreadsheet saved it."""

import codecs

# UTF-32's marks come first, as one of them starts like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# With no mark, a first letter in ASCII shows the encoding by where its zero bytes fall.
_ZEROS = {
    (False, True, True, True): "utf-32-le",
    (True, True, True, False): "utf-32-be",
    (False, True): "utf-16-le",
    (True, False): "utf-16-be",
}


def decode(data: bytes, *, strict: bool = False) -> str:
    """UTF-8, UTF-16 or UTF-32. Anything else is read as Windows-1252, which is what Excel calls
    "CSV" in western countries; if ``strict``, it raises UnicodeDecodeError.

    >>> {decode("Zoë".encode(each)) for each in ("utf-8-sig", "utf-16-be", "utf-32", "cp1252")}
    {'Zoë'}
    """
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    zeros = tuple(byte == 0 for byte in data[:4])
    encoding = _MARKS.get(mark) or _ZEROS.get(zeros) or _ZEROS.get(zeros[:2], "utf-8")
    body = data.removeprefix(mark)
    try:
        return body.decode(encoding)
    except UnicodeDecodeError:
        if strict:
            raise
        return body.decode("cp1252" if encoding == "utf-8" else encoding, "replace")
