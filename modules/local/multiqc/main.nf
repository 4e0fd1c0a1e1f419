process MULTIQC {
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-multiqc:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    path content, stageAs: 'content'
    val code

    output:
    path 'results/multiqc/multiqc_report.html', emit: report, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    run_multiqc.py --cpus ${task.cpus} --content content --outdir results
    """

    stub:
    """
    mkdir -p results/multiqc
    touch results/multiqc/multiqc_report.html
    """
}
