/** Replaces `open`, because just-bash's own stops at 8 MiB and copies the whole file on every write. */
export const FILES = String.raw`
import atexit, builtins, errno, io, json, os, weakref

PIECE = 4 * 1024 * 1024
native_open = builtins.open
unclosed = weakref.WeakSet()


class Refused(Exception):
    pass


def call(operation, path, data=b''):
    with native_open('/dev/request', 'r+b', buffering=0) as request:
        request.write(json.dumps([operation, path]).encode() + b'\n' + data)

    def next_piece():
        with native_open('/dev/reply', 'rb', buffering=0) as reply:
            return reply.read()

    status = next_piece()
    if status != b'ok':
        raise Refused(status.decode())
    return iter(next_piece, b'')


def locate(path):
    path = os.path.abspath(os.fsdecode(path))
    return path[len('/host'):] if path.startswith('/host/') else path


class File(io.BytesIO):
    """A whole file in memory, handed back when it is flushed or closed."""

    def __init__(self, name, mode):
        self.name, self.mode, self.path, self.held = name, mode, locate(name), None
        if os.path.isdir(self.path):
            raise IsADirectoryError(errno.EISDIR, 'Is a directory', name)
        if 'x' in mode and os.path.exists(self.path):
            raise FileExistsError(errno.EEXIST, 'File exists', name)
        if 'r' not in mode:
            call('append' if 'a' in mode else 'write', self.path)
        if 'r' in mode or 'a' in mode:
            try:
                for piece in call('read', self.path):
                    super().write(piece)
            except Refused as refusal:
                raise FileNotFoundError(errno.ENOENT, str(refusal)) from None
        if 'r' in mode:
            self.seek(0)
        # What the shell's file system holds. A file that was found by its name alone is not at this path yet.
        self.held = self.getvalue() if self.writable() and os.path.exists(self.path) else b''

    def writable(self):
        return 'r' not in self.mode or '+' in self.mode

    def write(self, data):
        if not self.writable():
            raise io.UnsupportedOperation('not writable')
        if 'a' in self.mode:
            self.seek(0, io.SEEK_END)
        return super().write(data)

    def flush(self):
        if self.held is None or not self.writable():
            return
        data = self.getvalue()
        if not data.startswith(self.held):
            call('write', self.path)
            self.held = b''
        for at in range(len(self.held), len(data), PIECE):
            call('append', self.path, data[at:at + PIECE])
        self.held = data

    def close(self):
        self.flush()
        self.held = None
        super().close()

    __del__ = close


def open_file(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None):
    if opener or isinstance(file, int) or locate(file).startswith(('/lib/', '/dev/', '/proc/', '/_jb_http/')):
        return native_open(file, mode, buffering, encoding, errors, newline, closefd, opener)
    stream = File(os.fspath(file), mode)
    if 'b' not in mode:
        # Spreadsheet programs start a file with a byte-order mark, which would become part of the first column's name.
        default = 'utf-8' if stream.writable() else 'utf-8-sig'
        stream = io.TextIOWrapper(stream, default if encoding in (None, 'locale') else encoding, errors, newline)
        stream.mode = mode
    unclosed.add(stream)
    return stream


def move(source, target):
    os.stat(locate(source))
    call('move', locate(source), locate(target).encode())


def install():
    native_getcwd = os.getcwd
    os.getcwd = lambda: native_getcwd() or '/'
    os.rename = os.replace = move
    builtins.open = io.open = open_file
    os.environ['TMPDIR'] = '/host/tmp'
    atexit.register(lambda: [stream.close() for stream in list(unclosed)])
`;
