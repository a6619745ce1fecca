import { lookup } from 'node:dns';
import { isIP, isIPv6, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { FootnoteError } from '../../core/errors.ts';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
// Azure serves its virtual machines' configuration from this address, which lies in a public range.
const AZURE_HOST = '168.63.129.16';

/** Whether `FOOTNOTE_ALLOW_HOSTS` names the host of this address. */
export type IsListed = (url: URL) => boolean;

export function isPublicAddress(address: string): boolean {
  if (!isIP(address)) return false;
  const ip = ipaddr.parse(address);
  if (ip.kind() === 'ipv4') return ip.range() === 'unicast' && address !== AZURE_HOST;
  // An IPv6-only network reaches every IPv4 site through this prefix. Other ways to embed IPv4 are refused outright.
  if (ip.match(NAT64)) return isPublicAddress(ip.toByteArray().slice(12).join('.'));
  return ip.match(GLOBAL_IPV6) && ip.range() === 'unicast';
}

/** Parsing turns every spelling of an IP address (decimal, octal, hex, full-width) into the one that is dialled. */
export function parseAddress(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new FootnoteError('Only addresses that start with http:// or https:// can be read.');
  }
  if (url.username || url.password) throw new FootnoteError('An address with a user name or password is not read.');
  url.hash = '';
  return url;
}

/** Throws for what is private on its face. A name that is let through must then be dialled with `publicLookup`. */
export function admit(url: URL, intranet: boolean, isListed: IsListed): 'listed' | 'public' {
  const listed = isListed(url);
  if (listed && intranet) return 'listed';
  const host = hostOf(url);
  if (listed) throw new FootnoteError('That host is private, and guests or outsiders can read here. Ask me in a DM.');
  if (isIP(host) ? !isPublicAddress(host) : /(^|\.)localhost$/.test(host)) throw privateAddress();
  return 'public';
}

/** The socket dials exactly the addresses that were checked, so a name cannot change its answer in between. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, addresses) => {
    if (error) return callback(error, []);
    const [first] = addresses;
    if (!first || !addresses.every(({ address }) => isPublicAddress(address))) return callback(privateAddress(), []);
    return options.all ? callback(null, addresses) : callback(null, first.address, first.family);
  });
};

export function parseAllowHosts(entries: string[]): IsListed {
  const listed = new Set(entries.map(parseEntry));
  return (url) => {
    const port = url.port || (url.protocol === 'https:' ? '443' : '80');
    return listed.has(hostOf(url)) || listed.has(`${hostOf(url)} ${port}`);
  };
}

function parseEntry(entry: string): string {
  const [, host, port] = /^([^\s/@*?#:]+|\[.+\])(?::(\d+))?$/.exec(isIPv6(entry) ? `[${entry}]` : entry) ?? [];
  const url = host && URL.parse(`http://${host}`);
  if (!url) throw new FootnoteError('FOOTNOTE_ALLOW_HOSTS takes plain hosts, such as wiki.corp or 10.0.0.5:8080.');
  return port ? `${hostOf(url)} ${port}` : hostOf(url);
}

function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

function privateAddress(): FootnoteError {
  return new FootnoteError('That address is private. FOOTNOTE_ALLOW_HOSTS opens a private host to the home teams.');
}
