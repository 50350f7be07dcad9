import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** One window's way to the test's server, which the test can break. */
export class Relay {
    url = '';
    #state: 'open' | 'cut' | 'stalled' | 'deaf' = 'open';
    readonly #sockets = new Set<Socket>();
    readonly #listener = createServer();

    async start(serverUrl: string): Promise<this> {
        const { hostname, port } = new URL(serverUrl);
        this.#listener.on('connection', (near) => {
            if (this.#state === 'cut') {
                near.destroy();
                return;
            }
            const far = connect(Number(port), hostname);
            this.#join(near, far, ['open', 'deaf']);
            this.#join(far, near, ['open']);
        });
        await once(this.#listener.listen(0, hostname), 'listening');
        this.url = `http://${hostname}:${(this.#listener.address() as AddressInfo).port}`;
        return this;
    }

    #join(from: Socket, to: Socket, passesWhile: string[]): void {
        this.#sockets.add(from.setNoDelay());
        from.on('data', (bytes) => passesWhile.includes(this.#state) && to.write(bytes));
        from.on('error', () => to.destroy());
        from.on('close', () => {
            this.#sockets.delete(from);
            to.end();
        });
    }

    cut(): void {
        this.#state = 'cut';
        for (const socket of this.#sockets) {
            socket.destroy();
        }
    }

    /** Nothing passes, and nothing closes. */
    stall(): void {
        this.#state = 'stalled';
    }

    /** The server hears the page, but its answers are lost. */
    deafen(): void {
        this.#state = 'deaf';
    }

    /** Connections that lost bytes are closed. */
    mend(): void {
        if (this.#state !== 'open') {
            this.cut();
        }
        this.#state = 'open';
    }

    close(): void {
        this.cut();
        this.#listener.close();
    }
}
