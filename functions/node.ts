import { homeFolder } from '../src/client/config.ts'
import { DEFAULT_PORT, refuseToStart } from '../src/host/function.ts'
import { startServer } from '../src/host/node-server.ts'

const { HOST = '127.0.0.1', PORT = DEFAULT_PORT, ONDECK_TOKEN } = process.env

const { url } = await startServer({
  home: homeFolder(),
  hostname: HOST,
  port: Number(PORT),
  adminToken: ONDECK_TOKEN,
}).catch(refuseToStart)
console.log(`ondeck is serving at ${url}`)
