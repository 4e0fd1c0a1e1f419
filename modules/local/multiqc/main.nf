process MULTIQC {
    label 'process_low'
    container "${task.ext.registry}/rnasift-multiqc:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    path content
    val code

    output:
    path 'results/multiqc/multiqc_report.html', emit: report

    script:
    """
    run_multiqc.py --cpus ${task.cpus} --content ${content} --outdir results
    """

    stub:
    """
    mkdir -p results/multiqc
    touch results/multiqc/multiqc_report.html
    """
}
