/* The tests that `gcov-mcdc explain` asks for, for three decisions of zlib. */
#include <assert.h>
#include <string.h>

#include "zlib.h"

/* strm == Z_NULL || strm->zalloc == 0 || strm->zfree == 0 */
static void broken_streams(void) {
  z_stream good = {0};
  assert(deflateInit(&good, 1) == Z_OK);
  z_stream no_free = good;
  z_stream no_alloc = good;
  no_free.zfree = Z_NULL;
  no_alloc.zalloc = Z_NULL;
  assert(deflateReset(&no_free) == Z_STREAM_ERROR);  /* F F T */
  assert(deflateReset(&no_alloc) == Z_STREAM_ERROR); /* F T - */
  assert(deflateReset(Z_NULL) == Z_STREAM_ERROR);    /* T - - */
  deflateEnd(&good);
}

/* windowBits && (windowBits < 8 || windowBits > 15) */
static void window_sizes(void) {
  z_stream stream = {0};
  assert(inflateInit(&stream) == Z_OK);
  assert(inflateReset2(&stream, 0) == Z_OK);            /* F - - */
  assert(inflateReset2(&stream, 48) == Z_STREAM_ERROR); /* T F T; 16 to 47 select gzip first */
  assert(inflateReset2(&stream, 1) == Z_STREAM_ERROR);  /* T T - */
  inflateEnd(&stream);
}

static int unpack(const Bytef* packed, uLong size, uLongf room) {
  Bytef text[64];
  return uncompress(text, &room, packed, size);
}

/* err == Z_BUF_ERROR && left + stream.avail_out */
static void failed_unpacking(void) {
  const char* text = "a text of more than four bytes";
  Bytef packed[64];
  uLongf size = sizeof packed;
  assert(compress(packed, &size, (const Bytef*)text, strlen(text)) == Z_OK);
  assert(unpack((const Bytef*)text, 8, 64) == Z_DATA_ERROR); /* F - */
  assert(unpack(packed, size, 4) == Z_BUF_ERROR);            /* T F */
  assert(unpack(packed, size / 2, 64) == Z_DATA_ERROR);      /* T T */
}

int main(void) {
  broken_streams();
  window_sizes();
  failed_unpacking();
  return 0;
}
