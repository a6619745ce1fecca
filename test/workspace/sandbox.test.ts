import { describe, expect, it } from 'vitest';
import { MB } from '../../src/workspace/limits.ts';
import { setUp } from './setup.ts';

describe('a shell command', () => {
  it('starts in the workspace, and what it writes, moves and deletes is saved', async () => {
    const { shell, paths, text } = await setUp({
      'uploads/größe.txt': 'b\nä\n',
      'a.txt': 'a',
      'b.txt': 'b',
      'c.txt': 'c',
    });
    const result = await shell(
      'ls; tac uploads/*.txt > outputs/r.txt; mv workspace/a.txt outputs; rm workspace/b.txt; touch workspace/c.txt /tmp/x; nope',
    );
    expect(result).toEqual({
      output: 'outputs\nuploads\nworkspace\nbash: nope: command not found',
      exitCode: 127,
      changed: ['outputs/a.txt', 'outputs/r.txt', 'workspace/a.txt', 'workspace/b.txt'],
    });
    expect(await paths()).toEqual(['outputs/a.txt', 'outputs/r.txt', 'uploads/größe.txt', 'workspace/c.txt']);
    expect([await text('r.txt'), await text('a.txt')]).toEqual(['ä\nb\n', 'a']);
  });

  it('adds to a file that an earlier run wrote under a bare name', async () => {
    const { shell, text } = await setUp({ 'log.txt': 'one\n' });
    await shell('echo two >> log.txt');
    expect(await text('workspace/log.txt')).toBe('one\ntwo\n');
  });

  it('leaves alone what a sub-agent wrote meanwhile', async () => {
    const { shell, text } = await setUp({ 'a.txt': '', 'b.txt': '' });
    await Promise.all(['a', 'b'].map((name) => shell(`cat workspace/*; echo ${name} > workspace/${name}.txt`)));
    expect([await text('a.txt'), await text('b.txt')]).toEqual(['a\n', 'b\n']);
  });

  it('keeps both ends of a long output', async () => {
    const { output } = await (await setUp()).shell('seq 50000');
    expect(output).toMatch(/^1\n2\n.*\n\[[\d,]+ characters left out.*\n50000$/s);
    expect(output.length).toBeLessThan(4100);
  });

  it('says so when its files do not fit, and saves none', async () => {
    const { shell, paths } = await setUp();
    const { limit, exitCode } = await shell('touch outputs/{1..1001}');
    expect(limit).toMatch(/1,000 files at most.* No files were changed/);
    expect([exitCode, await paths()]).toEqual([1, []]);
  });

  it('runs Python scripts with their arguments, input and neighbours', async () => {
    const script = 'import sys, helper, footnote\nprint(helper.NAME, sys.argv[1:], input())\nsys.exit(3)';
    const { shell } = await setUp({ 'tool/run.py': script, 'tool/helper.py': 'NAME = "é"' });
    const result = await shell('echo piped | python3 -u workspace/tool/run.py "a b"');
    expect(result).toEqual({ output: "é ['a b'] piped", exitCode: 3, changed: [] });
  });
});

describe('Python', () => {
  it('runs the code as written, and points at its lines', async () => {
    const { python } = await setUp();
    const { output, exitCode } = await python('print(repr("""a\nb"""))\ndef half():\n    return 1 / 0\nhalf()');
    expect(exitCode).toBe(1);
    expect(output).toMatch(/^'a\\nb'\nTraceback/);
    expect(output.match(/File .*/g)).toEqual([
      'File "main.py", line 5, in <module>',
      'File "main.py", line 4, in half',
    ]);
  });

  it('uses files in the usual ways', async () => {
    const { python, text } = await setUp({ 'uploads/a.csv': '\ufeffname\nZoë\n' });
    const result = await python(`
import csv, os, pathlib, tempfile, zipfile
print(list(csv.DictReader(open('a.csv'))))
with zipfile.ZipFile('outputs/a.zip', 'w') as archive: archive.write('uploads/a.csv')
print(zipfile.ZipFile('outputs/a.zip').namelist())
with tempfile.NamedTemporaryFile('w', delete=False) as scratch: scratch.write('scratch')
print(pathlib.Path(scratch.name).read_text())
try: open('uploads/b.csv')
except FileNotFoundError as error: print(error.strerror)
never_closed = open('/outputs/deep/b.txt', 'w')
never_closed.write('kept')
6 * 7`);
    expect(result.output.split('\n')).toEqual([
      "[{'name': 'Zoë'}]",
      "['uploads/a.csv']",
      'scratch',
      'There is no file uploads/b.csv. There are: uploads/a.csv.',
      '42',
    ]);
    expect(result.changed).toEqual(['outputs/a.zip', 'outputs/deep/b.txt']);
    expect(await text('b.txt')).toBe('kept');
  });

  it('sums, copies and extends a 20 MB CSV while the bot does other work', async () => {
    const lines = Array.from({ length: 100_000 }, (_, row) => `${row},${'x'.repeat(204)}\n`);
    const csv = `amount,remark\n${lines.join('')}`;
    expect(csv.length).toBeGreaterThan(20 * MB);
    const { python, workspace, text } = await setUp({ 'uploads/big.csv': csv });
    const running = python(`
import csv, os, shutil
shutil.copy('uploads/big.csv', 'copy.csv')
with open('copy.csv', 'a') as copy: copy.write('end')
os.rename('copy.csv', 'outputs/copy.csv')
sum(int(row['amount']) for row in csv.DictReader(open('uploads/big.csv')))`);
    expect(await Promise.race([running, workspace.write('other.txt', Buffer.from('a'))])).toBe('workspace/other.txt');
    expect(await running).toEqual({ output: '4999950000', exitCode: 0, changed: ['outputs/copy.csv'] });
    expect((await text('copy.csv')) === `${csv}end`).toBe(true);
  });

  it.each([
    ['import pandas as pd', 'from footnote import read_table'],
    ['from numpy import mean', 'statistics'],
    ['import matplotlib.pyplot as plt', 'make_chart'],
  ])('answers "%s" with what to use instead', async (code, advice) => {
    expect((await (await setUp()).python(code)).output).toContain(advice);
  });
});
