/** Fails with words that a player can read. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
    const response = await fetch(url, init).catch(() => {
        throw new Error('The server cannot be reached.');
    });
    if (!response.ok) {
        const body = await response.json().catch(() => null);
        throw new Error(body?.error ?? `The server answered ${response.status}.`);
    }
    return response;
}

export async function requestJson<Value>(url: string): Promise<Value> {
    return (await request(url)).json();
}
