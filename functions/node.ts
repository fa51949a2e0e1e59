import { homeFolder } from '../src/cli/config.ts'
import { DEFAULT_PORT, refuseToStart } from '../src/cli/host/function.ts'
import { startServer } from '../src/cli/host/node-server.ts'

const { HOST = '127.0.0.1', PORT = DEFAULT_PORT, ONDECK_TOKEN } = process.env

const { url } = await startServer({
  home: homeFolder(),
  hostname: HOST,
  port: Number(PORT),
  adminToken: ONDECK_TOKEN,
}).catch(refuseToStart)
console.log(`ondeck is serving at ${url}`)
