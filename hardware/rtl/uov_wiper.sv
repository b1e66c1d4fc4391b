// After a reset or on request, holds the core in reset while every word of its memories is zeroed.
module uov_wiper
  import uov_pkg::*;
#(
  parameter int Words = 1024  // in the deepest memory
) (
  input  logic  clk_i,
  input  logic  rst_ni,
  input  logic  wipe_i,
  input  logic  offering_i,  // an output beat waits, which the next operation's must not follow
  output logic  core_rst_no,
  output addr_t addr_o
);

  // The zeros take some cycles to reach the memories' inputs, and then their outputs. Meanwhile
  // the address is out of range, or names a word that is written later or is zero already.
  localparam int Margin = 4;

  logic swept;
  assign swept = addr_o == addr_t'(Words + Margin);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || wipe_i) begin
      core_rst_no <= 1'b0;
      addr_o      <= -addr_t'(Margin);
    end else if (!core_rst_no && !(swept && offering_i)) begin
      core_rst_no <= swept;
      addr_o      <= addr_o + 1'b1;
    end
  end

endmodule
