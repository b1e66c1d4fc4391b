// A UOV coprocessor for one parameter set and one form of key. docs/hardware.md is its manual.
//
// There is one clock, and one reset, which is synchronous and active low. The bus signals have
// AXI's names and no suffix, so that tools find the interfaces.
module uov_coprocessor
  import uov_pkg::*;
#(
  parameter int Q            = 256,  // the set, as in src/sets.txt
  parameter int N            = 112,
  parameter int M            = 44,
  parameter bit CompactKeys  = 1,    // or expanded keys, streamed in
  parameter bit PipelinedAes = 1,    // or iterative; expanded keys need no AES

  localparam int W          = $clog2(Q),
  localparam int Lanes      = CompactKeys ? 1 : 2,
  localparam int EntryBytes = M * W / 8,
  localparam int BeatBytes  = Lanes * EntryBytes
) (
  input  logic                    clk_i,
  input  logic                    rst_ni,
  output logic                    busy_o,

  input  logic                    s_axil_awvalid,
  output logic                    s_axil_awready,
  input  logic [5:0]              s_axil_awaddr,
  input  logic                    s_axil_wvalid,
  output logic                    s_axil_wready,
  input  logic [31:0]             s_axil_wdata,
  input  logic [3:0]              s_axil_wstrb,
  output logic                    s_axil_bvalid,
  input  logic                    s_axil_bready,
  output logic [1:0]              s_axil_bresp,
  input  logic                    s_axil_arvalid,
  output logic                    s_axil_arready,
  input  logic [5:0]              s_axil_araddr,
  output logic                    s_axil_rvalid,
  input  logic                    s_axil_rready,
  output logic [31:0]             s_axil_rdata,
  output logic [1:0]              s_axil_rresp,

  input  logic                    s_data_tvalid,
  output logic                    s_data_tready,
  input  logic [7:0]              s_data_tdata,
  input  logic                    s_data_tlast,

  input  logic                    s_key_tvalid,
  output logic                    s_key_tready,
  input  logic [8*BeatBytes-1:0]  s_key_tdata,
  input  logic [BeatBytes-1:0]    s_key_tkeep,
  input  logic                    s_key_tlast,

  output logic                    m_data_tvalid,
  input  logic                    m_data_tready,
  output logic [7:0]              m_data_tdata,
  output logic                    m_data_tlast,

  output logic                    m_key_tvalid,
  input  logic                    m_key_tready,
  output logic [8*EntryBytes-1:0] m_key_tdata,
  output logic                    m_key_tlast
);

  localparam int V = N - M;

  if (!(Q == 256 || (Q == 16 && V % 2 == 0 && M % 2 == 0))) begin : gen_bad_field
    $error("Q must be 256, or 16 with N and M even.");
  end
  if (EntryBytes < 32 || M > 96 || V < M || N > 259) begin : gen_bad_size
    $error("An entry must have at least 32 bytes, M be at most 96 and N - M, and N at most 259.");
  end

  localparam int DeepestMemory =
      max(max(sum_words(V, M, CompactKeys), oil_words(V, M)), max(N + 1, ShakeRate));

  logic write, write_refused, read_refused;
  logic [31:0] read_data;

  uov_axi_lite u_axi_lite (
    .clk_i,
    .rst_ni,
    .awvalid_i      (s_axil_awvalid),
    .awready_o      (s_axil_awready),
    .wvalid_i       (s_axil_wvalid),
    .wready_o       (s_axil_wready),
    .bvalid_o       (s_axil_bvalid),
    .bready_i       (s_axil_bready),
    .bresp_o        (s_axil_bresp),
    .arvalid_i      (s_axil_arvalid),
    .arready_o      (s_axil_arready),
    .rvalid_o       (s_axil_rvalid),
    .rready_i       (s_axil_rready),
    .rdata_o        (s_axil_rdata),
    .rresp_o        (s_axil_rresp),
    .write_o        (write),
    .write_refused_i(write_refused),
    .read_data_i    (read_data),
    .read_refused_i (read_refused)
  );

  op_e op;
  addr_t wipe_addr;
  logic start, done, accepted, exhausted, early, late, wipe, core_rst_n, discard;
  logic [7:0] retries;
  logic [63:0] length;
  logic [8*SeedBytes-1:0] seed;

  uov_registers #(
    .W(W), .V(V), .M(M), .CompactKeys(CompactKeys), .PipelinedAes(PipelinedAes)
  ) u_registers (
    .clk_i,
    .rst_ni,
    .write_i        (write),
    .write_addr_i   (s_axil_awaddr),
    .write_data_i   (s_axil_wdata),
    .write_strobes_i(s_axil_wstrb),
    .write_refused_o(write_refused),
    .read_addr_i    (s_axil_araddr),
    .read_data_o    (read_data),
    .read_refused_o (read_refused),
    .start_o        (start),
    .op_o           (op),
    .length_o       (length),
    .seed_o         (seed),
    .done_i         (done),
    .accepted_i     (accepted),
    .exhausted_i    (exhausted),
    .retries_i      (retries),
    .early_i        (early),
    .late_i         (late),
    .wipe_o         (wipe),
    .wiping_i       (!core_rst_n),
    .discard_o      (discard),
    .busy_o
  );

  uov_wiper #(.Words(DeepestMemory)) u_wiper (
    .clk_i,
    .rst_ni,
    .wipe_i     (wipe),
    .offering_i (m_data_tvalid || m_key_tvalid),
    .core_rst_no(core_rst_n),
    .addr_o     (wipe_addr)
  );

  logic data_ready, key_ready, data_valid, data_last, key_rst_n;
  logic [7:0] data;
  logic [9:0] untaken_q;

  // After a packet of the wrong length all input is dropped, so that no sender is left waiting.
  assign s_data_tready = data_ready || discard;
  assign s_key_tready  = key_ready || discard;

  // AXI4-Stream lets only a reset withdraw a beat, so one that is on offer outlasts a wipe. It is
  // public. A byte waits in a copy, and a key's entry, which is wide, in the core's own register.
  assign {m_data_tvalid, m_data_tlast, m_data_tdata} =
      core_rst_n ? {data_valid, data_last, data} : untaken_q;
  assign key_rst_n = rst_ni && (core_rst_n || m_key_tvalid);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || !m_data_tvalid || m_data_tready) untaken_q <= '0;
    else untaken_q <= {m_data_tvalid, m_data_tlast, m_data_tdata};
  end

  uov_core #(
    .W(W), .V(V), .M(M), .Lanes(Lanes), .CompactKeys(CompactKeys), .PipelinedAes(PipelinedAes)
  ) u_core (
    .clk_i,
    .rst_ni      (core_rst_n),
    .key_rst_ni  (key_rst_n),
    .wipe_addr_i (wipe_addr),
    .start_i     (start),
    .op_i        (op),
    .length_i    (length),
    .seed_i      (seed),
    .done_o      (done),
    .accepted_o  (accepted),
    .exhausted_o (exhausted),
    .retries_o   (retries),
    .early_o     (early),
    .late_o      (late),
    .data_valid_i(s_data_tvalid),
    .data_ready_o(data_ready),
    .data_i      (s_data_tdata),
    .data_last_i (s_data_tlast),
    .key_valid_i (s_key_tvalid),
    .key_ready_o (key_ready),
    .key_i       (s_key_tdata),
    .key_keep_i  (s_key_tkeep),
    .key_last_i  (s_key_tlast),
    .data_valid_o(data_valid),
    .data_ready_i(m_data_tready),
    .data_o      (data),
    .data_last_o (data_last),
    .key_valid_o (m_key_tvalid),
    .key_ready_i (m_key_tready),
    .key_o       (m_key_tdata),
    .key_last_o  (m_key_tlast)
  );

endmodule
