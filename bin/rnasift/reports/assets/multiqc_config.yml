title: rnasift
subtitle: Circular RNA potential and ptRNAs
intro_text: false
show_analysis_paths: false

no_version_check: true
no_ai: true
megaqc_url: false
make_data_dir: false  # the content folder already holds every number

fn_clean_sample_names: false
max_table_rows: 100000  # or the table of samples turns into a violin plot
plots_force_interactive: true
plots_defer_loading_numseries: 1000

custom_content:
  order:
    - rnasift_about
    - rnasift_status
    - rnasift_calls
    - rnasift_classes
    - rnasift_scores
    - rnasift_top
    - rnasift_models
    - rnasift_samples
    - rnasift_methods
