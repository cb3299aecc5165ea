"""Read windows of a recording as mono samples. FFmpeg decodes it, whatever its header's length."""

import io
import math
import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from cutline.kernels.audio.limits import MAX_SECONDS

Samples = NDArray[np.float32]
# A path, or the bytes of a file.
Recording = str | bytes
# (start_s, end_s), where None is the start or the end of the file.
Window = tuple[float | None, float | None]
# Values as (channels, samples), and their rate.
Chunk = tuple[np.ndarray, int]

_OPTIONS = {
    # Playlists are left out: they would make FFmpeg open the files and addresses that they name.
    "format_whitelist": "wav,w64,flac,ogg,mp3,mov,matroska,aac,aiff,caf,amr,asf,au,nistsphere",
    "protocol_whitelist": "file",
    # Searching a WAV file's samples for a hidden codec takes five times as long as reading them.
    "max_probe_packets": "0",
    # Otherwise FFmpeg sets up a decoder of its own to try the first packet, and throws it away.
    "codec_whitelist": "none",
}
# A time that was rounded for a table may lie this far past the end of its file.
_ROUNDING_SECONDS = 0.01
# Lossy codecs pad a recording, and that must not take it over the limit.
_PADDING_SECONDS = 0.2
_CHUNK_SAMPLES = 1 << 18
_JOINED_PACKETS, _LEAST_PACKET_BYTES, _MOST_PACKET_BYTES = 64, 1 << 10, 1 << 15
# A channel whose correlation with the loudest is under minus this was wired the wrong way round.
_OPPOSED = 0.3


class Sound(NamedTuple):
    """Mono samples with a mean of 0, their rate, the largest in size, and the mean taken off."""

    samples: Samples
    rate: int
    peak: float
    offset: float = 0


class UnusableAudio(Exception):
    """Its text follows the file's name. `window` is the position of the window at fault."""

    def __init__(self, problem: str, window: int = 0) -> None:
        super().__init__(problem)
        self.window = window


def read_windows(recording: Recording, windows: Sequence[Window]) -> Iterator[tuple[int, Sound]]:
    """Each window's position and sound, earliest first, from one pass through the recording.

    Nothing seeks: a lossy decoder carries state, so a seek would change the samples.
    """
    with closing(_chunks(recording)) as chunks:
        held, rate = next(chunks, (np.empty((1, 0), np.float32), 1))
        n_dropped, most = 0, round((MAX_SECONDS + _PADDING_SECONDS) * rate)
        for position in sorted(range(len(windows)), key=lambda each: windows[each][0] or 0):
            start_s, end_s = windows[position]
            start = round((start_s or 0) * rate)
            end = round(min(math.inf if end_s is None else end_s * rate, start + most + 1))
            while n_dropped + held.shape[1] < end and (chunk := next(chunks, None)):
                passed = min(start - n_dropped, held.shape[1])
                held, n_dropped = np.hstack([held[:, passed:], chunk[0]]), n_dropped + passed
            channels = held[:, start - n_dropped : end - n_dropped]
            length = (n_dropped + held.shape[1]) / rate
            if channels.shape[1] > most:
                problem = f"the limit is {MAX_SECONDS} s. Cut it with start_s and end_s"
                raise UnusableAudio(f"gives too long a clip; {problem}", position)
            if start_s and start_s >= length:
                raise UnusableAudio(f"lasts {length:g} s, but start_s is {start_s:g}", position)
            if end_s and end_s > length + _ROUNDING_SECONDS:
                raise UnusableAudio(f"lasts {length:g} s, but end_s is {end_s:g}", position)
            sound = mono(channels, rate)
            if not math.isfinite(sound.peak):
                raise UnusableAudio("holds a sample that is NaN or infinite", position)
            yield position, sound


@np.errstate(all="ignore")
def mono(channels: np.ndarray, rate: int) -> Sound:
    """The sound of (channels, samples), whether they are floats or whole numbers.

    Each channel first loses its offset, and is turned over if it opposes the loudest. The peak is
    finite only if all samples are.
    """
    n_channels, n_samples = channels.shape
    if not n_samples:
        return Sound(np.zeros(0, np.float32), rate, 0)
    gain = (1 if channels.dtype.kind == "f" else 2 ** (1 - 8 * channels.itemsize)) / n_channels
    values = channels.astype(np.float32, "C")
    means = (np.einsum("ck->c", values, dtype=np.float64) / n_samples).astype(np.float32)
    values -= means[:, None]
    samples = values[0]
    if n_channels > 1:
        energies = np.einsum("ck,ck->c", values, values).astype(np.float64)
        with_loudest = np.einsum("ck,k->c", values, values[energies.argmax()])
        for opposed in np.flatnonzero(
            with_loudest < -_OPPOSED * np.sqrt(energies * energies.max())
        ):
            values[opposed] *= -1
        samples = values.sum(axis=0)
    samples *= np.float32(gain)
    peak = float(max(samples.max(), -samples.min()))
    return Sound(samples, rate, peak, sum(means.tolist()) * gain)


def _chunks(recording: Recording) -> Generator[Chunk, None, None]:
    options = _OPTIONS | _wav_options(recording)
    try:
        container = av.open(
            io.BytesIO(recording) if isinstance(recording, bytes) else f"file:{recording}",
            "r",
            container_options=options,
            metadata_errors="ignore",
        )
    except (av.FFmpegError, OSError):
        raise UnusableAudio("cannot be read as WAV, FLAC, Ogg, MP3, M4A or WebM") from None
    with container:
        yield from _decoded(container)


def _wav_options(recording: Recording) -> dict[str, str]:
    """FFmpeg's other formats take no notice of these."""
    if isinstance(recording, str) and not os.path.isfile(recording):
        raise UnusableAudio("is not a file that exists")
    try:
        with (
            io.BytesIO(recording) if isinstance(recording, bytes) else io.FileIO(recording) as file
        ):
            head, size = file.read(8), file.seek(0, os.SEEK_END)
    except OSError as error:
        raise UnusableAudio(f"cannot be opened ({error.strerror})") from None
    n_unstated = size - 8 - int.from_bytes(head[4:], "little")
    return {
        # A recorder that was stopped early leaves the length of its first block in the header.
        "ignore_length": str(int(head.startswith(b"RIFF") and n_unstated > 1)),
        # FFmpeg always searches the first packet. This balances its size against their number.
        "max_size": str(min(max(16 * math.isqrt(size), _LEAST_PACKET_BYTES), _MOST_PACKET_BYTES)),
    }


def _decoded(container: InputContainer) -> Iterator[Chunk]:
    queue = av.AudioFifo()
    for frame in _frames(container):
        frame.pts = None
        try:
            queue.write(frame)
        except ValueError:
            raise UnusableAudio("changes its sample rate or its channels part-way") from None
        if queue.samples >= _CHUNK_SAMPLES:
            yield _as_channels(queue.read())
    if queue.samples:
        yield _as_channels(queue.read())


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """A packet that cannot be decoded is damage only if sound comes both before and after it.

    At either end it is a tag, or the part of a block that an unfinished file stops in.
    """
    tracks = container.streams.audio
    if not tracks or not tracks[0].codec_context:
        raise UnusableAudio("has no audio track that can be decoded")
    decoder, n_samples, failure = tracks[0].codec_context, 0, None
    decoder.thread_count = 1
    # FLAC has checksums, and numbers its samples, so a block that FFmpeg passes over is seen.
    is_flac = container.format.name == "flac"
    decoder.options = {"err_detect": "crccheck+explode"} if is_flac else {}
    packets = container.demux(tracks[0])
    try:
        for packet in _joined(packets) if decoder.name.startswith("pcm_") else packets:
            if is_flac and (packet.pts or 0) > n_samples + (tracks[0].start_time or 0):
                raise UnusableAudio("is damaged (a block is missing)")
            try:
                frames = decoder.decode(packet)
            except av.FFmpegError as error:
                # MP3 files that were joined have their tags in the middle.
                failure = failure if bytes(packet)[:3] in (b"ID3", b"TAG") else error
                continue
            for frame in frames:
                if failure and n_samples:
                    raise failure
                n_samples, failure = n_samples + frame.samples, None
                yield frame
        if failure and not n_samples:
            raise failure
    except av.FFmpegError as error:
        raise UnusableAudio(f"is damaged ({error.strerror})") from None


def _joined(packets: Iterator[av.Packet]) -> Iterator[av.Packet]:
    """Plain samples come in many small packets, each cheaper to decode than to hand over."""
    while joined := b"".join(islice(packets, _JOINED_PACKETS)):
        yield av.Packet(joined)


def _as_channels(frame: av.AudioFrame | None) -> Chunk:
    assert frame is not None
    if frame.format.packed.name == "s64":
        raise UnusableAudio("holds 64-bit whole numbers. Save it with 32 bits or fewer")
    values = frame.to_ndarray()
    return values if frame.format.is_planar else values.reshape(frame.samples, -1).T, frame.rate
