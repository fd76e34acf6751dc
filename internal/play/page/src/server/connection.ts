// The one WebSocket to the command. When it closes, the command stops this page's searches.
import { signal } from "@preact/signals";
import { type Contents, type Ending, Exit, type Reply, type Request } from "./protocol";

interface Start {
  cores: number;
  /** The most bytes in a request. */
  limit: number;
  file?: { name: string; format?: string; contents: Contents };
}

export interface Running {
  cancel(): void;
  /** Widens the request's window by so many replies. */
  more(replies: number): void;
  /** It never rejects. */
  ended: Promise<Ending>;
}

export const server = signal<Start>({ cores: 1, limit: Infinity });
export const connected = signal(false);
/** How often it has been opened. What is on view stays while it is lost, and is asked for again when it is back. */
export const connections = signal(0);

const lost: Ending = { exit: Exit.failed, error: "The connection to Dovetail was lost." };
const listeners = new Map<number | null, (reply: Reply<never>) => void>();
let socket: WebSocket | undefined;
let lastId = 0;

/** Opens the connection. Afterwards, `connected` says whether that worked. */
export async function connect(): Promise<void> {
  try {
    server.value = await (await fetch("start")).json();
  } catch {
    return;
  }
  const opening = new WebSocket(new URL("serve", location.href.replace(/^http/, "ws").replace(/#.*/, "")));
  opening.onmessage = (event: MessageEvent<string>) => receive(event.data);
  await new Promise((settled) => {
    opening.onopen = settled;
    opening.onclose = settled;
  });
  if (opening.readyState === WebSocket.OPEN) {
    opening.onclose = endAll;
    socket = opening;
    connected.value = true;
    connections.value++;
  }
}

function receive(lines: string): void {
  for (const line of lines.split("\n").filter(Boolean)) {
    const reply: Reply<never> = JSON.parse(line);
    listeners.get(reply.id)?.(reply);
  }
}

function endAll(): void {
  socket = undefined;
  connected.value = false;
  for (const [id, listener] of listeners) {
    listener({ id, ...lost });
  }
}

/** Returns the ending of a request that is too large, or undefined. */
export function refuseSize(bytes: number): Ending | undefined {
  const { limit } = server.peek();
  if (bytes <= limit) {
    return undefined;
  }
  const error = `The page takes at most ${limit / 2 ** 20} MiB. The command takes larger files.`;
  return { exit: Exit.refused, error };
}

/** Sends a request, and passes on each reply but the last. */
export function send<A>(request: Request, onReply: (reply: Reply<A>) => void): Running {
  const id = ++lastId;
  const message = JSON.stringify({ id, ...request });
  const refusal = socket ? refuseSize(new Blob([message]).size) : lost;
  const steer = (word: object): void => {
    if (listeners.has(id)) {
      socket?.send(JSON.stringify({ id, ...word }));
    }
  };
  const ended = new Promise<Ending>((end) => {
    if (refusal) {
      return end(refusal);
    }
    listeners.set(id, (reply) => {
      if (reply.exit === undefined) {
        return onReply(reply);
      }
      listeners.delete(id);
      end({ exit: reply.exit, error: reply.error });
    });
    socket?.send(message);
  });
  return { cancel: () => steer({ cancel: true }), more: (more) => steer({ more }), ended };
}
