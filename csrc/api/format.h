// The containers of runs (.fgcrec) and planner checkpoints (.fgcp); docs/look-up/formats.md has the
// bytes. A file is a header and a sequence of records, and a record is a set of named arrays.
#ifndef FGC_API_FORMAT_H
#define FGC_API_FORMAT_H

#include "api/base.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  FGC_FILE_RUN = 0,
  FGC_FILE_CHECKPOINT = 1,
};

enum {
  FGC_ARRAY_TEXT = 0, // UTF-8
  FGC_ARRAY_U8 = 1,
  FGC_ARRAY_I8 = 2,
  FGC_ARRAY_U16 = 3,
  FGC_ARRAY_I16 = 4,
  FGC_ARRAY_U32 = 5,
  FGC_ARRAY_I32 = 6,
  FGC_ARRAY_F32 = 7,
  FGC_ARRAY_F64 = 8,
};

enum {
  FGC_FILE_HEADER_BYTES = 16,
  FGC_RECORD_HEADER_BYTES = 28,
  FGC_CHUNK_FRAMES = 256,
};

// ---- Records ----

typedef struct fgc_record fgc_record;

// `tag` is four capital letters.
FGC_API fgc_record *fgc_record_create(const char *tag, int32_t key, int32_t count);
FGC_API void fgc_record_destroy(fgc_record *record);

// Copies in a row-major array of rows × columns values. Text is `rows` bytes in one column.
FGC_API bool fgc_record_add(fgc_record *record, const char *name, int32_t type, int32_t rows,
                            int32_t columns, const void *values);

FGC_API const char *fgc_record_tag(const fgc_record *record);
FGC_API int32_t fgc_record_key(const fgc_record *record);
FGC_API int32_t fgc_record_count(const fgc_record *record);
FGC_API int32_t fgc_record_arrays(const fgc_record *record);

// The index of the array with this name, or -1.
FGC_API int32_t fgc_record_find(const fgc_record *record, const char *name);

// An index out of range gives NULL or -1. Pointers last as long as the record; values are followed
// by a zero byte, so that text is a C string.
FGC_API const char *fgc_array_name(const fgc_record *record, int32_t index);
FGC_API int32_t fgc_array_type(const fgc_record *record, int32_t index);
FGC_API int32_t fgc_array_rows(const fgc_record *record, int32_t index);
FGC_API int32_t fgc_array_columns(const fgc_record *record, int32_t index);
FGC_API const void *fgc_array_values(const fgc_record *record, int32_t index);

// Compresses the record and returns its size in bytes, or -1. `fgc_record_bytes` then points to it.
FGC_API int32_t fgc_record_encode(fgc_record *record);
FGC_API const uint8_t *fgc_record_bytes(const fgc_record *record);

// Checks and unpacks the bytes of exactly one record.
FGC_API fgc_record *fgc_record_decode(const uint8_t *bytes, int32_t size);

// ---- Writing a file: the header, then each record's bytes, then the end ----

// Writes FGC_FILE_HEADER_BYTES.
FGC_API void fgc_file_header(int32_t kind, int32_t physics, uint8_t *out);

// Takes the next encoded record into the file's seal, which starts at 0.
FGC_API uint32_t fgc_file_seal(uint32_t seal, const uint8_t *record);

// Continues a CRC-32, which starts at 0.
FGC_API uint32_t fgc_crc32(uint32_t crc, const uint8_t *bytes, int32_t size);

// Writes the FGC_RECORD_HEADER_BYTES that close a file.
FGC_API void fgc_file_end(uint32_t seal, uint8_t *out);

// ---- Reading a file, one piece at a time, in flat memory ----

typedef struct fgc_reader fgc_reader;

FGC_API fgc_reader *fgc_reader_create(int32_t kind);
FGC_API void fgc_reader_destroy(fgc_reader *reader);

// How many bytes to feed next; 0 once the whole file has been read and found sound.
FGC_API int32_t fgc_reader_wants(const fgc_reader *reader);

// Takes the wanted bytes, or fewer where the file ends. After a failure the reader is spent.
FGC_API bool fgc_reader_feed(fgc_reader *reader, const uint8_t *bytes, int32_t size);

// The record that the last feed completed, or NULL. The reader owns it until the next feed.
// A run's records have been checked against each other: "HEAD" comes first, and the "CHNK"
// records are consecutive and have the arrays and shapes that docs/look-up/formats.md lists. Each
// "EDIT" comes before the chunk that holds its frame.
FGC_API const fgc_record *fgc_reader_record(const fgc_reader *reader);

FGC_API int32_t fgc_reader_physics(const fgc_reader *reader);

// ---- Checkpoints, whole ----
// One "PLAN" record: the texts "scene" and "info" (JSON), "root" (a .fgcs), "weights", and the
// controller's own arrays, each named "state/NAME".

// Like `fgc_record_encode`, but `fgc_record_bytes` then points to a whole .fgcp file.
FGC_API int32_t fgc_checkpoint_encode(fgc_record *record, int32_t physics);

// Refuses a checkpoint whose physics is not from 1 to `physics`, unless that is -1. To resume it,
// give the search's engine the physics of "root".
FGC_API fgc_record *fgc_checkpoint_decode(const uint8_t *bytes, int32_t size, int32_t physics);

// ---- States ----

// Checks a .fgcs without its scene, and returns how many worlds it holds, or -1.
FGC_API int32_t fgc_state_worlds(const uint8_t *bytes, int32_t size);

#endif
