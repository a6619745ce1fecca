/**
 * Runs a program as the `python` command would. Left alone, just-bash pastes it, indented, under some hundred lines of
 * its own, which changes its line numbers and its multi-line strings.
 */
export const LAUNCH = `
import _ast as ast, linecache, os, sys, types
import _files

SPREADSHEET = (
    'Read a spreadsheet with "from footnote import read_table; rows = read_table(path)", which gives a list of dicts. '
    'Write one with csv.'
)
INSTEAD = {
    'pandas polars openpyxl xlrd xlsxwriter': SPREADSHEET,
    'numpy scipy sklearn statsmodels': 'Use math and statistics (mean, stdev, correlation, linear_regression).',
    'matplotlib seaborn plotly altair': 'Print the figures, and draw them with the make_chart tool.',
    'requests httpx bs4 ssl _ssl': 'Code has no network. Use the web_fetch tool.',
    'PyPDF2 pypdf pdfplumber fitz docx pptx': 'Read documents with the file_read tool.',
    'sqlite3 _sqlite3': 'Use dicts and collections, or the sqlite3 command of the shell.',
}


def advice(module):
    known = (text for modules, text in INSTEAD.items() if module.split('.')[0] in modules.split())
    return next(known, 'Only the standard library is here, and nothing can be installed.')


def report(error):
    import traceback

    if isinstance(error, ModuleNotFoundError):
        error.add_note(advice(error.name or ''))
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if not frame.filename.startswith('/host/usr/')]
    print(''.join(summary.format()), end='', file=sys.stderr)


def execute(source, name, show_last):
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    program = compile(source, name, 'exec', ast.PyCF_ONLY_AST)
    module = sys.modules['__main__'] = types.ModuleType('__main__')
    module.__file__ = name
    last = program.body.pop() if show_last and program.body and isinstance(program.body[-1], ast.Expr) else None
    exec(compile(program, name, 'exec'), vars(module))
    if last:
        sys.displayhook(eval(compile(ast.Expression(last.value), name, 'eval'), vars(module)))


def run(arguments):
    options = []
    while arguments and arguments[0].startswith('-') and arguments[0] not in ('-', '-c', '-m'):
        options.append(arguments.pop(0))
    first, *rest = sys.argv = arguments or ['-']
    sys.path += ['/host' + os.path.dirname(os.path.abspath(first)), '/host/workspace']
    if first == '-m':
        import runpy

        sys.argv = rest
        runpy.run_module(rest[0], run_name='__main__', alter_sys=True)
    elif first == '-c':
        execute(sys.argv.pop(1), '<string>', False)
    elif first == '-':
        execute(sys.stdin.read(), '<stdin>', False)
    else:
        with open(first) as script:
            source = script.read()
        execute(source, first.removeprefix('/tmp/'), '--show-last' in options)


def main():
    _files.install()
    try:
        run(sys.argv[1:])
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        raise
    except (MemoryError, SystemError):
        # There may be no room left for a traceback. With none for the MemoryError itself, Python raises the other.
        vars(sys.modules['__main__']).clear()
        print('MemoryError', file=sys.stderr)
        sys.exit(1)
    except BaseException as error:
        report(error)
        sys.exit(1)
`;
