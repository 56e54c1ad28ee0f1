export const OPERATOR_API = '/api/operator/';

/** Emits `signed-out` when the server no longer knows this console. */
export const session = new EventTarget();

/** `path` is under /api/operator/ unless it starts with a slash. Throws the server's own message. */
export async function api<Result = unknown>(
  method: string,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Result> {
  const isFile = body instanceof Blob || body instanceof FormData;
  const response = await fetch(path.startsWith('/') ? path : OPERATOR_API + path, {
    method,
    signal,
    // A form sets its own, with the boundary between its parts.
    headers:
      body instanceof FormData ? {} : { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? body : JSON.stringify(body),
  }).catch((error) => Promise.reject(signal?.aborted ? error : new Error('The kiosk does not answer. Is it running?')));
  if (response.status === 401 && !path.startsWith('/')) session.dispatchEvent(new Event('signed-out'));
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The kiosk answered ${response.status} ${response.statusText}.`);
  return answer;
}
