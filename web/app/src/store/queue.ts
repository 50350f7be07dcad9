// Edits go one at a time, each once the last has been applied, so a drag sends as fast as the server answers and no
// faster. Each is kept until it is on the server's disk.
import type { Edit, Envelope, Replies, Update } from './protocol.js';
import type { Screen } from './screen.js';

const LARGEST_ACTION = 511 * 1024;

export type AimedEdit = Edit & Envelope;
export type Answer = Pick<Replies, 'refused' | 'warnings' | 'undo'>;

export interface Job {
    /** Called when its turn comes. */
    make(): AimedEdit | undefined;
    /** Shows it until the server has run it. */
    predict?(screen: Screen): void;
    /** It replaces a job of the same gesture that is still waiting. */
    gesture?: string;
    /** Called again, with the same `seq`, if a crash made the server run it again. */
    onAnswer?(answer: Answer, seq: number): void;
}

interface Entry {
    job: Job;
    waiters: ((answer: Answer) => void)[];
}

type Sent = Entry & { edit: AimedEdit & { seq: number }; isAnswered: boolean };

export class Queue {
    #waiting: Entry[] = [];
    #sent: Sent[] = [];
    #lastSeq = 0;
    #applied = 0;
    #ack = 0;

    constructor(readonly send: (edit: AimedEdit) => void) {}

    get isUnsaved(): boolean {
        return this.#waiting.length + this.#sent.length > 0;
    }

    /** Those that the server's state does not include, in order. */
    pending(): Job[] {
        const sent = this.#sent.filter(({ edit }) => edit.seq > this.#applied);
        return [...sent, ...this.#waiting].map(({ job }) => job);
    }

    add(job: Job): Promise<Answer> {
        return new Promise((waiter) => {
            const isSame = job.gesture && job.gesture === this.#waiting.at(-1)?.job.gesture;
            const replaced = isSame ? this.#waiting.pop() : undefined;
            this.#waiting.push({ job, waiters: [...(replaced?.waiters ?? []), waiter] });
        });
    }

    addFirst(job: Job): void {
        this.#waiting.unshift({ job, waiters: [] });
    }

    advance(): void {
        while (this.#waiting[0] && this.#sent.every(({ isAnswered }) => isAnswered)) {
            const entry = this.#waiting.shift() as Entry;
            const edit = entry.job.make();
            if (!edit) {
                answer(entry, {}, 0);
            } else if (new TextEncoder().encode(JSON.stringify(edit)).length > LARGEST_ACTION) {
                // The server would hang up on it, each time that it was sent again.
                const message = `It is larger than the ${LARGEST_ACTION / 1024} KiB that the server takes at once.`;
                answer(entry, { refused: { seq: null, action: edit.action, message, temporary: false } }, 0);
            } else {
                const sent = { ...entry, edit: { ...edit, seq: ++this.#lastSeq }, isAnswered: false };
                this.#sent.push(sent);
                this.send(sent.edit);
            }
        }
    }

    hear({ applied, ack, refused, warnings, undo }: Update, isFirst: boolean): void {
        this.#applied = applied ?? this.#applied;
        this.#ack = ack ?? this.#ack;
        for (const sent of this.#sent) {
            const { seq } = sent.edit;
            if (isFirst && (seq > this.#applied || !sent.isAnswered)) {
                // If only its answer was lost, the server repeats that.
                sent.isAnswered = false;
                this.send(sent.edit);
            } else if (!isFirst && !sent.isAnswered && applied !== undefined && applied >= seq) {
                const own = <Reply extends { seq: number | null }>(reply?: Reply) =>
                    reply?.seq === seq ? reply : undefined;
                sent.isAnswered = true;
                answer(sent, { refused: own(refused), warnings: own(warnings), undo: own(undo) }, seq);
            }
        }
        this.#sent = this.#sent.filter(({ edit, isAnswered }) => !isAnswered || edit.seq > this.#ack);
    }
}

function answer({ job, waiters }: Entry, given: Answer, seq: number): void {
    job.onAnswer?.(given, seq);
    for (const waiter of waiters) {
        waiter(given);
    }
}
