// The coprocessor without its registers. All of it is held in reset while it is wiped.
module uov_core
  import uov_pkg::*;
#(
  parameter int W            = 8,
  parameter int V            = 68,
  parameter int M            = 44,
  parameter int Lanes        = 1,
  parameter bit CompactKeys  = 1,
  parameter bit PipelinedAes = 1,

  localparam int EntryBytes = M * W / 8,
  localparam int BeatBytes  = Lanes * EntryBytes
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  input  logic                    key_rst_ni,  // of the key port's output alone
  input  addr_t                   wipe_addr_i,

  input  logic                    start_i,
  input  op_e                     op_i,
  input  logic [63:0]             length_i,
  input  logic [8*SeedBytes-1:0]  seed_i,
  output logic                    done_o,
  output logic                    accepted_o,
  output logic                    exhausted_o,
  output logic [7:0]              retries_o,
  output logic                    early_o,
  output logic                    late_o,

  input  logic                    data_valid_i,
  output logic                    data_ready_o,
  input  logic [7:0]              data_i,
  input  logic                    data_last_i,

  input  logic                    key_valid_i,
  output logic                    key_ready_o,
  input  logic [8*BeatBytes-1:0]  key_i,
  input  logic [BeatBytes-1:0]    key_keep_i,
  input  logic                    key_last_i,

  output logic                    data_valid_o,
  input  logic                    data_ready_i,
  output logic [7:0]              data_o,
  output logic                    data_last_o,

  output logic                    key_valid_o,
  input  logic                    key_ready_i,
  output logic [8*EntryBytes-1:0] key_o,
  output logic                    key_last_o
);

  // Control.

  ready_t ready;
  step_t [Lanes-1:0] steps;
  offset_t offset;
  logic retry, step_valid, issue, engine_idle, singular, zero, seek, send, sent;

  uov_sequencer #(.W(W), .V(V), .M(M), .Lanes(Lanes), .CompactKeys(CompactKeys)) u_sequencer (
    .clk_i,
    .rst_ni,
    .start_i,
    .op_i,
    .done_o,
    .accepted_o,
    .exhausted_o,
    .retries_o,
    .ready_i      (ready),
    .retry_o      (retry),
    .step_valid_o (step_valid),
    .steps_o      (steps),
    .issue_i      (issue),
    .engine_idle_i(engine_idle),
    .singular_i   (singular),
    .zero_i       (zero),
    .seek_o       (seek),
    .offset_o     (offset),
    .send_o       (send),
    .sent_i       (sent),
    .output_free_i(!key_valid_o)
  );

  // Hashing.

  sink_e sink;
  index_t hashed_index;
  logic data_ends, byte_valid, byte_last, oil_write, hashed_write;
  logic [7:0] hashed_byte;
  logic [W-1:0] hashed;
  logic [8*PkSeedBytes-1:0] pk_seed;
  logic [M*W-1:0] target;

  uov_hasher #(.W(W), .V(V), .M(M), .CompactKeys(CompactKeys)) u_hasher (
    .clk_i,
    .rst_ni,
    .wipe_addr_i,
    .start_i,
    .op_i,
    .length_i,
    .seed_i,
    .retry_i    (retry),
    .retries_i  (retries_o),
    .data_valid_i,
    .data_ready_o,
    .data_i,
    .data_ends_o(data_ends),
    .valid_o    (byte_valid),
    .sink_o     (sink),
    .last_o     (byte_last),
    .byte_o     (hashed_byte)
  );

  uov_unpacker #(.W(W), .M(M)) u_unpacker (
    .clk_i,
    .rst_ni,
    .start_i,
    .retry_i         (retry),
    .valid_i         (byte_valid),
    .sink_i          (sink),
    .last_i          (byte_last),
    .byte_i          (hashed_byte),
    .element_o       (hashed),
    .oil_write_o     (oil_write),
    .variable_write_o(hashed_write),
    .variable_index_o(hashed_index),
    .pk_seed_o       (pk_seed),
    .target_o        (target),
    .ready_o         (ready)
  );

  // Arithmetic.

  index_t signature_row, signature_column, variable_index;
  logic stream_valid, stream_ready, variable_write, result_valid;
  logic [W-1:0] oil, variable;
  logic [OilRows*W-1:0] oil_word;
  logic [M*W-1:0] stream, result;

  uov_oil #(.W(W), .V(V), .M(M)) u_oil (
    .clk_i,
    .rst_ni,
    .wipe_addr_i,
    .write_i  (oil_write),
    .element_i(hashed),
    .row_i    (CompactKeys && !send ? steps[0].i : signature_row),
    .column_i (CompactKeys && !send ? steps[0].j : signature_column),
    .element_o(oil),
    .word_o   (oil_word)
  );

  uov_engine #(.W(W), .V(V), .M(M), .Lanes(Lanes), .CompactKeys(CompactKeys)) u_engine (
    .clk_i,
    .rst_ni,
    .wipe_addr_i,
    .step_valid_i    (step_valid),
    .steps_i         (steps),
    .issue_o         (issue),
    .idle_o          (engine_idle),
    .stream_valid_i  (stream_valid),
    .stream_ready_o  (stream_ready),
    .stream_i        (stream),
    .port_valid_i    (key_valid_i),
    .port_ready_o    (key_ready_o),
    .port_i          (key_i),
    .target_i        (target),
    .oil_i           (CompactKeys ? oil : '0),
    .variable_write_i(hashed_write),
    .variable_index_i(hashed_index),
    .variable_i      (hashed),
    .variable_write_o(variable_write),
    .variable_index_o(variable_index),
    .variable_o      (variable),
    .output_o        (result_valid),
    .result_o        (result),
    .singular_o      (singular),
    .zero_o          (zero)
  );

  // Output.

  typedef struct packed {
    logic       sent;
    logic       valid;
    logic       last;
    logic [7:0] data;
  } sender_t;

  sender_t from_signature, from_public_key;

  assign {sent, data_valid_o, data_last_o, data_o} =
      op_i == OpKeygen ? from_public_key : from_signature;

  uov_signature #(.W(W), .V(V), .M(M)) u_signature (
    .clk_i,
    .rst_ni,
    .wipe_addr_i,
    .run_i           (send && op_i == OpSign),
    .sent_o          (from_signature.sent),
    .variable_write_i(variable_write),
    .variable_index_i(variable_index),
    .variable_i      (variable),
    .oil_row_o       (signature_row),
    .oil_column_o    (signature_column),
    .oil_i           (oil_word),
    .valid_o         (from_signature.valid),
    .ready_i         (data_ready_i),
    .byte_o          (from_signature.data),
    .last_o          (from_signature.last)
  );

  // What only compact keys need.

  if (CompactKeys) begin : gen_compact
    uov_key_stream #(.EntryBytes(EntryBytes), .PipelinedAes(PipelinedAes)) u_key_stream (
      .clk_i,
      .rst_ni,
      .pk_seed_i(pk_seed),
      .seek_i   (seek),
      .offset_i (offset),
      .valid_o  (stream_valid),
      .ready_i  (stream_ready),
      .entry_o  (stream)
    );

    uov_public_key #(.W(W), .M(M)) u_public_key (
      .clk_i,
      .rst_ni       (key_rst_ni),
      .entry_valid_i(result_valid),
      .entry_i      (result),
      .key_valid_o,
      .key_ready_i,
      .key_o,
      .key_last_o,
      .run_i        (send && op_i == OpKeygen),
      .sent_o       (from_public_key.sent),
      .pk_seed_i    (pk_seed),
      .valid_o      (from_public_key.valid),
      .ready_i      (data_ready_i),
      .byte_o       (from_public_key.data),
      .last_o       (from_public_key.last)
    );
  end else begin : gen_expanded
    assign {stream_valid, stream, from_public_key, key_valid_o, key_o, key_last_o} = '0;

    logic unused_compact;
    assign unused_compact =
        ^{key_rst_ni, pk_seed, seek, offset, stream_ready, result_valid, result, key_ready_i};
  end

  // The lengths of the input packets.

  function automatic logic [BeatBytes-1:0] final_keep(int entries);
    return {BeatBytes{1'b1}} >> EntryBytes * ((Lanes - entries % Lanes) % Lanes);
  endfunction

  localparam logic [BeatBytes-1:0] SecretKeyKeep = final_keep(triangle(V) + V * M);
  localparam logic [BeatBytes-1:0] PublicKeyKeep = final_keep(triangle(V + M));

  logic data_early, data_late, key_early, key_late;

  assign early_o = data_early || key_early;
  assign late_o  = data_late || key_late;

  uov_framing #(.Bytes(1)) u_data_framing (
    .clk_i,
    .rst_ni,
    .beat_i         (data_valid_i && data_ready_o),
    .last_i         (data_last_i),
    .keep_i         (1'b1),
    .expected_last_i(data_ends),
    .expected_keep_i(1'b1),
    .early_o        (data_early),
    .late_o         (data_late)
  );

  uov_framing #(.Bytes(BeatBytes)) u_key_framing (
    .clk_i,
    .rst_ni,
    .beat_i         (key_valid_i && key_ready_o),
    .last_i         (key_last_i),
    .keep_i         (key_keep_i),
    .expected_last_i(steps[0].last),
    .expected_keep_i(!steps[0].last ? '1 : op_i == OpSign ? SecretKeyKeep : PublicKeyKeep),
    .early_o        (key_early),
    .late_o         (key_late)
  );

endmodule
