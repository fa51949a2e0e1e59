import { words } from './rule.ts'

/** These name a secret also at the end of a longer word, as in `PGPASSWORD`. */
export const PASSWORD_WORDS = words(
  'password passwd passphrase passcode secret requirepass masterauth storepass keypass sshpass bindpw rootpw',
  'pasword passwrd paswd pswd psswd pswrd',
  'passwort kennwort wachtwoord contraseña contrasena senha motdepasse hasło haslo heslo lösenord losenord passord',
  'adgangskode salasana jelszó şifre sifre parola пароль κωδικός 密码 密碼 口令 密钥 パスワード 비밀번호 암호 סיסמה',
).concat('mot de passe', 'mot_de_passe', 'mật khẩu', 'kata sandi', 'كلمة المرور')

/** These mean a password beside another word (`DB_PASS`), and often something else alone. */
export const SHORT_PASSWORD_WORDS = words('pass pwd pw psk mdp')

/** These name a secret often, and for certain behind a qualifier. */
export const TOKEN_WORDS = words('token auth authorization credential credentials creds mnemonic clave')

/** These name a secret only if the value looks generated, or behind a qualifier. */
export const KEY_WORDS = words('key keys secrets tokens passwords salt pepper hmac cookie sessionid login')

/** These name a secret only as the last word of an environment variable. */
export const VARIABLE_ENDINGS = words('_PAT _DSN _PIN')

/** Before `key` or `token`. */
export const SECRET_QUALIFIERS = words(
  'api access secret private priv auth oauth account signing sign encryption encrypt master license licence client app',
  'application refresh bearer bot session admin service deploy personal subscription consumer shared webhook security jwt hmac',
)
export const PUBLIC_QUALIFIERS = words(
  'public pub publishable site cache primary foreign sort partition idempotency object row gpg page next continuation',
  'first second third single one two multi render num max min has is use no',
)

/** Behind a secret's word, these leave it the name of the secret itself: `SECRET_KEY_BASE`, `tokenValue`. */
export const NEUTRAL_ENDINGS = words(
  'value val string str text plain plaintext raw base data b64 hex hash old new current confirm confirmation',
  'prod production staging dev test live local',
)
/** Behind a secret's word, these make it the name of something about the secret: `PASSWORD_FILE`. */
export const DESCRIBING_ENDINGS = words(
  'file path dir name names url uri endpoint host port id ids arn ref type kind limit count len length size ttl min max',
  'expiry expires expiration lifetime timeout header field prefix mode method provider policy enabled required sock',
  'user username email version stdin env var command cmd helper store fingerprint sha commit digest checksum domain',
  'algorithm region issuer audience scope scopes error label prompt pattern regex format',
)

/** Values that stand for no secret, however they are assigned. */
export const NON_VALUES = words(
  'true false null none nil undefined bearer basic string required optional redacted hidden masked sensitive todo',
  'include omit same-origin empty unset',
)

/** Words of prose, help texts and type annotations, which follow a secret's name more often than a secret does. */
export const COMMON_WORDS = words(
  'the a an and or not no yes is are was be to of in on for from with when your you this that must can enter please',
  'flag flags option options argument parameter switch value values instead text str bytes number boolean bool object',
  'unknown never any char void self name user username email login host port type data input field file default config',
  'password passwd passphrase secret secrets token key pass auth credential credentials done okay valid invalid wrong correct incorrect same',
  'blank known present absent available unavailable ready live stale fine weak strong short long here there above below',
  'reset change prompt manager vault keychain keyring environment bitwarden lastpass doppler bcrypt scrypt plaintext',
  'success failure error test stdin variable private public manual automatic mandatory unnecessary sent kept lost',
  'through support needs into only also then but still now should will too via work works was were has have does',
)

/** Programs that are often run with a secret in a variable before them, and the commands that they are given. */
export const PROGRAMS = words(
  'make just yarn pnpm node deno cargo docker podman python poetry pytest flask bundle rails rake gradle dotnet bash sudo',
  'psql mysql mysqldump createdb dropdb terraform helm kubectl wrangler vercel restic borg vault',
  'start build serve server deploy migrate install publish apply exec list',
)

/** With a number, these are names of standards and types: `sha256`, `OAuth2`, `uint32`. */
export const NUMBERED_TERMS = words(
  'oauth auth base sha md hs rs es ps aes rsa ed x argon pbkdf pkcs utf int uint float http tls ssl ipv rfc iso cve',
  'latin fido krb ntlmv sigv python node win arm amd arg param value key token v',
)

/** Ids of sessions, messages and tool calls, and of objects that are no secret, begin with one of these and `_` or `-`. */
export const ID_PREFIXES = words(
  'toolu srvtoolu mcptoolu tooluse call tool fc ctc ws rs msg req resp ses sess session thread run step asst agent',
  'chatcmpl cmpl file item prt evt event batch msgbatch task turn conv user usr org proj prj team dpl env',
  'cus price prod sub pi pm ch in acct txn pk',
)

/** Passwords of development set-ups, which are also ordinary words of a log. */
export const DEFAULT_PASSWORDS = words(
  'postgres postgresql rabbitmq minioadmin keycloak wordpress elasticsearch changeme change-me change_me changeit',
  'localhost development production placeholder database administrator 12345678 123456789 1234567890',
)
