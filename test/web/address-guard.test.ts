import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  admit,
  isPublicAddress,
  parseAddress,
  parseAllowHosts,
  publicLookup,
} from '../../src/web/fetch/address-guard.ts';

// These tests only judge addresses. None of them opens a connection.
const judge = (address, { intranet = true, hosts = [] } = {}) =>
  admit(parseAddress(address), intranet, parseAllowHosts(hosts));

it.each([
  ...['127.0.0.1', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.169.254', '100.100.100.200', '168.63.129.16'],
  ...['0.0.0.0', '0', '224.0.0.1', '255.255.255.255', '198.18.0.1', '192.0.0.192'],
  ...['2130706433', '0x7f.1', '0177.0.0.1', '127.1', '127.0.0.1.', '１２７。０。０。１', '%31%32%37.0.0.1'],
  ...['[::1]', '[::]', '[fe80::1]', '[fd00:ec2::254]', '[fec0::1]', '[ff02::1]'],
  ...['[::ffff:127.0.0.1]', '[::127.0.0.1]', '[::ffff:0:10.0.0.1]', '[64:ff9b::10.0.0.1]', '[64:ff9b:1::1]'],
  ...['[2002:7f00:1::]', '[2001:0:1::1]', 'localhost', 'LOCALHOST.', 'app.localhost'],
])('refuses %s', (host) => {
  expect(() => judge(`http://${host}/`)).toThrow('That address is private');
});

it.each(['example.com', '93.184.216.34', '172.32.0.1', '[2606:4700::1111]', '[64:ff9b::93.184.216.34]'])(
  'admits %s',
  (host) => {
    expect(judge(`https://${host}/`)).toBe('public');
  },
);

it.each([
  'file:///etc/hosts',
  'ftp://example.com/',
  'data:text/html,hi',
  'example.com',
  '',
  'http://ana:pw@example.com/',
])('does not take %j for an address to read', (address) => {
  expect(() => parseAddress(address)).toThrow(/Only addresses|password/);
});

it('refuses a private IPv4 address however it is written', () => {
  const byte = fc.nat(255);
  const property = fc.property(fc.constantFrom(10, 127), byte, byte, byte, (a, b, c, d) => {
    const dotted = `${a}.${b}.${c}.${d}`;
    const number = Buffer.from([a, b, c, d]).readUInt32BE();
    const embedded = ['::', '::ffff:', '64:ff9b::'].map((prefix) => `[${prefix}${dotted}]`);
    for (const host of [dotted, number, `0x${number.toString(16)}`, `0${number.toString(8)}`, ...embedded]) {
      expect(() => judge(`http://${host}/`)).toThrow('private');
    }
  });
  fc.assert(property, { seed: 1 });
});

it('refuses a name that resolves to a private address', async () => {
  const error = await new Promise((resolve) => publicLookup('localhost', { all: true }, resolve));
  expect(error.message).toMatch('That address is private');
  expect(isPublicAddress('fe80::1%eth0')).toBe(false);
});

it('opens exactly the listed hosts, and only to the intranet', () => {
  const hosts = ['Wiki.Corp', '10.0.0.5:80', '::1'];
  for (const address of ['https://wiki.corp.:8443/', 'http://10.0.0.5/', 'http://[::1]:3000/']) {
    expect(judge(address, { hosts })).toBe('listed');
    expect(() => judge(address, { hosts, intranet: false })).toThrow('private');
  }
  expect(() => judge('http://10.0.0.5:6379/', { hosts })).toThrow('private');
  expect(judge('http://wiki.corp.example/', { hosts })).toBe('public');
});
