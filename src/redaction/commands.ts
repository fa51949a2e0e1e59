import { either, endOf, groupAt, lineBefore, matchesAt, type Rule, raw, sticky, words } from './rule.ts'
import { LOOK, type Needs, PRINTED, QUOTE, takeSecret } from './values.ts'

/** An argument that is a secret by its place, unless it is a word of the prose around a command. */
const BY_PLACE: Needs = { quoted: LOOK.anything, bare: LOOK.word, isText: true }
/** An argument whose place only suggests a secret. */
const BY_LOOK: Needs = { quoted: LOOK.mixed, bare: LOOK.mixed, isText: true }
const QUOTED: Needs = { quoted: LOOK.anything, bare: LOOK.mixed }
/** An argument of a function, which is a variable unless it has quotes. */
const LITERAL: Needs = { quoted: LOOK.word, bare: LOOK.never }

/** A character of the same command, which may go on over several lines. */
const IN_COMMAND = raw`(?:[^\n|;&\x60]|(?<=\\\r?)\n|(?<=\S)[;&](?=\S))`
/** Other arguments, up to the space before one. */
const ARGUMENTS = raw`(?=[ \t])${IN_COMMAND}{0,400}?[ \t]`
const FLAGS = raw`(?: -\S{1,40}){0,6}`
const GAP = raw`\s{1,16}`
const NETRC_LOGIN = raw`login${GAP}(?!(?:and|or)\s)\S{1,128}`
const USER_AND_SLASH = raw`\x60?[\w.@+-]{1,64}\x60? / `
/** Functions that take a user's name and then the password, perhaps behind an address. */
const SIGN_IN_CALLS = 'login signIn authenticate getConnection mysqli mysqli_connect PDO'
const STARTS_COMMAND = raw`(?<![\w-]|lib/)`

/**
 * @param leads The command's first word, or several, separated by spaces; or a list, where one holds a space.
 * @param between From there to the secret.
 */
function command(leads: string | string[], between: string, needs = BY_PLACE, flags = ''): Rule {
  let pattern: RegExp | undefined
  const starts = Array.isArray(leads) ? leads : words(leads)
  return {
    leads: starts,
    find(text, at, spans, lead) {
      if (!flags && !text.startsWith(lead, at)) return at
      pattern ??= sticky(`(?:${STARTS_COMMAND}|(?<=\\\\n))${either(starts)}(?:${between})(?![-<])`, flags)
      return takeSecret(text, endOf(pattern, text, at), needs, spans)
    },
  }
}

/** The flags that take a password, and their programs. A long flag such as `--password` is found by its name. */
const PASSWORD_FLAGS = {
  '-p': 'mongo mongosh mongodump mongorestore mongoimport mongoexport cqlsh cypher-shell useradd usermod xfreerdp',
  '-P': 'sqlcmd bcp unzip zip ipmitool mosquitto_pub mosquitto_sub',
  '-w': 'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password add-internet-password',
  '-a': 'redis-cli valkey-cli',
  '-N': 'ssh-keygen',
  '-k': 'openssl',
}

const STORES = raw`(?: (?:set|put|create|add|update)|:set|(?<=-parameter))\b`
const VALUE_FLAGS = either(words('--body -b --value --data --from-literal --plaintext'))

/** A command that reads a secret from its input. */
const READS_SECRET =
  /^(?!\s*(?:e?grep|rg|sed|awk|tr|cut|jq|wc|head|tail)\b).*(?:passw|passphrase|secret|token|\blogin\b|\bsudo -\w*S|env add|cryptsetup|kinit)/i
const PIPED = sticky(
  raw`(?:echo(?: -[neE]+)?|printf(?: ["']?%s(?:\\n)?["']?)?) (?=(?:"[^"\n]{1,400}"|'[^'\n]{1,400}'|[^\s|]{1,400}) ?\|([^|\n;&]{1,200}))`,
)
const HERE_STRING = sticky('<<< ?')

const PIPE: Rule = {
  leads: ['echo', 'printf'],
  find(text, at, spans) {
    const reader = groupAt(PIPED, text, at)
    return reader && READS_SECRET.test(reader) ? takeSecret(text, PIPED.lastIndex, BY_PLACE, spans) : at
  },
}

const HERE: Rule = {
  leads: ['<<<'],
  find(text, at, spans) {
    if (!matchesAt(HERE_STRING, text, at) || text[at + 3] === '<') return at
    return READS_SECRET.test(lineBefore(text, at, 200)) ? takeSecret(text, HERE_STRING.lastIndex, BY_PLACE, spans) : at
  },
}

const SETS_PAIRS = sticky(raw`secrets?(?: (?:set|create)| generic) ${IN_COMMAND}{0,600}`)

/** Each `NAME=value` that is put into a store of secrets, whatever the name. */
const STORED_PAIRS: Rule = {
  leads: ['secret'],
  find(text, at, spans) {
    const end = endOf(SETS_PAIRS, text, at)
    if (end < 0) return at
    for (const pair of text.slice(at, end).matchAll(/(?:\s|--from-literal[= ])["']?\w[\w.-]*=/g)) {
      takeSecret(text, at + pair.index + pair[0].length, BY_PLACE, spans)
    }
    return end
  },
}

/** Secrets that are known by their place in a command, a statement or a file's line. */
export const COMMAND_RULES: Rule[] = [
  ...Object.entries(PASSWORD_FLAGS).map(([flag, programs]) => command(programs, `${ARGUMENTS}${flag} `)),
  command('mysql mariadb', `(?<!name \\w+)[a-z-]{0,8}${ARGUMENTS}-p`),
  command('7z 7za unrar', `${ARGUMENTS}-p`),
  command('sshpass', '(?: -v)? -p ?'),
  command(
    'login',
    raw`(?<=\b(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|az|oc|cf) login)${ARGUMENTS}-p[ =]?`,
  ),
  command(
    'curl',
    raw`${ARGUMENTS}(?:-[a-zA-Z]{0,6}u {0,8}|--(?:proxy-)?user[ =]{1,8})${QUOTE}?[\w.@+/{}$-]{0,64}:(?!//)`,
  ),
  command('smbclient rpcclient', raw`${ARGUMENTS}-U ?${QUOTE}?[\w.\\/-]{1,64}%`),
  command('sqlplus expdp impdp jdbc:oracle:thin', raw`(?:${FLAGS} |:)\w{1,64}/`, BY_LOOK),
  command('htpasswd', raw`(?= -\w{0,6}b)(?:(?= -\w{0,6}n)${FLAGS}|${FLAGS} \S{1,200}) \S{1,64} `),
  command('add_user change_password', raw` \S{1,64} `, BY_LOOK),
  command('AUTH', raw` (?:[a-z]{1,32} )?`, BY_LOOK),
  command('ConvertTo-SecureString', ' (?:-AsPlainText |-Force |-String ){0,3}', QUOTED, 'i'),
  command('secret secrets put-parameter', `${STORES}${ARGUMENTS}${VALUE_FLAGS}[ =](?!${QUOTE}?[\\w.-]+=[^=])`),
  command('secret secrets user-secrets', raw` set [\w.:/"-]{1,80} `, BY_LOOK),
  command('login', '(?<=vault login) ', BY_LOOK),
  command(SIGN_IN_CALLS, raw`\((?:[^(),\n]{1,120}, ?)?${QUOTE}[\w.@+-]{1,64}${QUOTE}, ?`, LITERAL),
  command('requirepass masterauth bindpw rootpw auth_pass', raw`(?<=(?:^|\n)[ \t]{0,64}\w+)[ \t]{1,40}`),
  command('openssl pwgen', raw`(?:(?<=pwgen)| rand) [^\n|>]{1,40}${PRINTED}`, BY_LOOK),
  command('IDENTIFIED', raw`(?: (?:WITH|VIA) '?\w{1,40}'?)? (?:BY|AS|USING)(?: PASSWORD)? `),
  command('identified', raw`(?: with \w{1,40})? by (?=')|(?<=user \S{1,80} identified) by `),
  command('password', raw` for \S{1,128} ?= ?(?:password\()?`, QUOTED, 'i'),
  command('machine', raw`${GAP}(?:\S{1,128}${GAP}${NETRC_LOGIN}|[\w-]{1,64}\.\S{1,128})${GAP}password${GAP}`),
  command('login', raw`(?<=(?:^|\n)default${GAP}login)${GAP}\S{1,128}${GAP}password${GAP}`),
  command('--secret', raw`(?<=set --secret) \S{1,80} `),
  command('login', raw`(?: with| as|:) ${USER_AND_SLASH}`, BY_LOOK, 'i'),
  command(['log in', 'sign in'], ` (?:with|as) ${USER_AND_SLASH}`, BY_LOOK, 'i'),
  command('jwt.sign jwt.verify jwt.encode jwt.decode', raw`\((?:\w{1,40}|\{[^{}]{0,200}\}), ?(?=["'])`),
  PIPE,
  HERE,
  STORED_PAIRS,
]
