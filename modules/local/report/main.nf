process REPORT {
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-ptrna:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    path run
    path scored, stageAs: 'scored/*'
    val code

    output:
    path 'results/*/*.report.html', emit: explorers
    path 'results/multiqc/content', emit: content

    script:
    """
    write_reports.py --cpus ${task.cpus} --run ${run} --scored scored --outdir results
    """

    stub:
    """
    mkdir -p results/sample results/multiqc/content
    touch results/sample/sample.report.html
    """
}
