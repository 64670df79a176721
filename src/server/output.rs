//! Writes messages to the editor.
//!
//! tower-lsp turns each result into a tree of JSON values, and that into text, on the message loop. For a long result,
//! this takes much longer than finding it, and every other document waits. So a handler may write its result as text
//! on its own thread, and the answer is then sent from here.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_channel::mpsc;
use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde_json::{Map, Value};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tower_lsp::jsonrpc::Response;

/// The only key of a result that is JSON text already.
const WRITTEN: &str = "$written";

/// A result as JSON text, wrapped so that it passes through tower-lsp. It must hold no document's address, because
/// [`Spellings`](super::addresses::Spellings) cannot see into it.
pub(super) fn written(result: &impl Serialize) -> Option<Value> {
    let text = serde_json::to_string(result).ok()?;
    Some(Map::from_iter([(WRITTEN.to_owned(), text.into())]).into())
}

/// A queue of whole frames. tower-lsp passes whole frames to each write, as long as no write takes only a part.
#[derive(Clone)]
pub(super) struct Output(mpsc::Sender<Vec<u8>>);

impl Output {
    /// The queue, and the task that empties it. The task ends when the queue is dropped or the editor stops reading.
    pub(super) fn to(mut editor: impl AsyncWrite + Unpin) -> (Self, impl Future<Output = io::Result<()>>) {
        let (sender, mut queue) = mpsc::channel::<Vec<u8>>(0);
        let writer = async move {
            while let Some(frames) = queue.next().await {
                editor.write_all(&frames).await?;
                editor.flush().await?;
            }
            Ok(())
        };
        (Self(sender), writer)
    }

    /// Sends a response whose result is [`written`]. Any other is given back, for tower-lsp to send.
    pub(super) async fn send_written(mut self, response: Response) -> Option<Response> {
        let Some(result) = response.result().and_then(|result| result[WRITTEN].as_str()) else {
            return Some(response);
        };
        let start =
            format!(r#"{{"jsonrpc":"2.0","id":{},"result":"#, serde_json::to_string(response.id()).ok()?);
        let header = format!("Content-Length: {}\r\n\r\n", start.len() + result.len() + 1);
        _ = self.0.feed([&header, &start, result, "}"].concat().into_bytes()).await;
        None
    }
}

impl AsyncWrite for Output {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        frames: &[u8],
    ) -> Poll<io::Result<usize>> {
        let sent = ready!(self.0.poll_ready(context)).and_then(|()| self.0.start_send(frames.to_vec()));
        Poll::Ready(sent.map(|()| frames.len()).map_err(|_| io::ErrorKind::BrokenPipe.into()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
